### What a result says. Probabilities and the likely cause are for staff only, and never appear here.

caution-screening = This is a screening, not a diagnosis.
caution-may-miss = A screening can miss early problems. Being worried is reason enough to see a doctor.
caution-emergency = Sudden confusion or trouble speaking needs emergency care.
caution-unvalidated = This reworded, machine-given combination of tests has not been clinically validated.

headline-no-concern-found = No concern found
headline-worth-a-follow-up = Worth a follow-up
headline-see-a-clinician = See a clinician
headline-could-not-tell = Could not tell
headline-at-least = At least: { $headline }

next-step-no-concern-found = Nothing needs doing now. Repeat the screening in a year, or sooner if you notice a change.
next-step-worth-a-follow-up = Talk this result over with a doctor in the next few weeks. Sleep, mood, hearing and medicines can all affect it.
next-step-see-a-clinician = See a doctor soon for a full assessment, and take this result along. There are many possible causes, and some can be treated.
next-step-could-not-tell = Ask a doctor or nurse for a test in person.
next-step-sudden-onset = A sudden change needs care today. Call a doctor or an urgent care service now.
next-step-mood = Tell the doctor about the low mood too: it can be treated.
next-step-mood-alone = Talk to a doctor about the low mood in the next few weeks: it can be treated. Repeat the screening in a year, or sooner if you notice a change.

status-ok = scored
status-needs-review = needs review
status-no-response = no answer
status-could-not-hear = could not hear
status-could-not-see = could not see
status-equipment-fault = equipment fault
status-too-noisy = too noisy
status-declined = declined
status-not-given = not given

basis-no-rule = This protocol has no published rule and no classifier of this site gave a result, so it cannot rule out a concern.
basis-classifier-clear = This site's classifier was under its threshold.
basis-classifier = { $title }: this site's classifier was over its threshold.
basis-estimated-total = The picture and attention tasks, taken together, were over this site's threshold.
basis-undecided = Depending on answers that are missing or doubtful, the outcome lies between “{ $best }” and “{ $worst }”: { $titles }.
basis-review = Staff can review the doubtful answers, which may settle it.
basis-no-norm = { $title }: { $score }. There is { $reason }, so only our own floor was applied.
basis-wrong-year = { $title }: the year was not known. { basis-floor }
basis-few-animals = { $title }: { $score }, which is 7 or fewer. { basis-floor }
basis-little-recalled = { $title }: { $score } of { $most } details, which is a seventh or less. { basis-floor }
basis-story-lost = { $title }: over half of what was first retold was lost. { basis-floor }
basis-not-recognised = { $title }: { $score } of { $most } were not recognised, which is half or more. { basis-floor }
basis-unfinished = { $title }: it could not be finished. { basis-floor }
basis-nothing-recalled = { $title }: nothing of the story was recalled.
basis-floor = This floor is our own, not a published one.
basis-combined = A finding in memory, together with another kind of finding or 5 Short Blessed points, calls for a clinician.
basis-undecided-no-rule = Answers that are missing or doubtful could make this “{ $worst }”: { $titles }.
basis-helped = Someone else may have given the answer, so a concern cannot be ruled out: { $titles }.
basis-not-scored = These have no score: { $titles }.
basis-classifier-withheld = This site's classifier gave no result, and did not count: { $titles }.
basis-not-counted = These did not count towards the outcome: { $titles }.
basis-blessed = The six questions of the Short Blessed Test: { $total } of 28 error points (0 to 4 is normal, 5 to 9 questionable, 10 or more impaired).
basis-within-norm = { $title }: not markedly low for this age and schooling.
basis-below-norm = { $title }: under the limit for this age and schooling, which { $count } in 100 healthy people fall under.
basis-borrowed = The word list's norm is borrowed: it was made with other words, given by a person.
basis-few-words = { $title }: { $score } of { $most } words, which is one or none. { basis-floor }
basis-relative = A relative or friend reports a decline in everyday life.
basis-sudden-onset = Memory is said to have got worse suddenly, so a concern cannot be ruled out.
basis-low-mood = Low mood was reported. It can lower scores, and it does not change the outcome.
basis-other-language = The test was not in their first language, which can lower scores.
basis-poor-hearing = They were not wearing their hearing aids, which can lower scores.

warning-simulated = SIMULATED: this is a demonstration, not a real screening.
warning-clock = The clock was not confirmed, so a date or time that does not match it is doubtful, not wrong.
warning-hearing = The hearing check failed, so tasks that are only spoken do not count against the person.
warning-sight = The sight check failed, so tasks that are only shown do not count against the person.
warning-status = { $text }: { $titles }.
warning-note = { $titles }: { $text }
warning-reference = { $titles }: scored by the slower, full-precision models, because { $text }.
warning-mended = { $titles }: the slower, full-precision models heard a passage again, because { $text }.

change-fallen = { $title }: it has reliably fallen, from { $earlier } { $when } to { $now }.
change-uncertain = { $title }: { $now } now, and { $earlier } { $when }. It may have fallen: a loss of { $fall } or more is reliable.
change-steady = { $title }: { $now } now, and { $earlier } { $when }. That is no reliable fall.
change-on = on { $day }
change-earlier = at an earlier visit

derived-words = Word list, learning and recall together
derived-learning = Word list, all tries at learning
derived-savings = Word list, share of the last try kept
derived-intrusions = Word list, words that were not on it
derived-letters = Words with F and L together
