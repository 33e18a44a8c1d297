### Reports, on the screen and on paper.

report-title = Spoken cognitive screening
report-simulated = SIMULATED screening: a demonstration, not a real person
report-no-name = No name given
report-age = age { $years }
report-schooling = { $years } years of schooling
report-protocol = { $name }, form { $form } ({ $language })
report-recordings = from recordings
report-footer = Screening { $id } · voxcog { $version } · models { $bundle }
report-decimal-mark = .

date-time = %Y-%m-%d %H:%M
date-short = %Y-%m-%d
date-unknown = undated

section-summary = Summary
section-answers = Answers
section-classifiers = Classifiers
section-trend = Trend
section-changes = Corrections

score-correct = { $score } of { $most } correct
score-missed = { $score } of { $most } missed
score-errors = { $count ->
    [1] 1 error
   *[other] { $score } errors
}
score-animals = { $count ->
    [1] 1 animal
   *[other] { $score } animals
}
score-words = { $count ->
    [1] 1 word
   *[other] { $score } words
}
score-seconds = { $score } s
score-range = { $lowest } to { $highest }
score-units = { $score } of { $most } details
score-points = { $score } of { $most } points
score-percent = { $score }%
score-digits = { $score } digits
score-doubtful = { $score } (uncertain: { $ends })

summary-next-step = Next step:
summary-reviewed = Reviewed and corrected by { $people }. The original is kept.
summary-score = Score
summary-points = site's points: { $points }
summary-total = Total by this site's norm tables: { $points }
summary-validity = Validity warnings
summary-cautions = Bear in mind
summary-domain = Area
summary-subtest = Test
summary-compared = Against healthy people of this age and schooling
summary-delay = { $title } ({ $minutes } min)
summary-no-norm = No norm
summary-blessed = Short Blessed error points: { $points }
summary-over-floor = no norm; no cause for concern by itself
summary-under-floor = a concern at any age, by our own limit
summary-reported = What was reported
summary-basis = What the result rests on

no-norm-not-chosen = no norm was chosen
no-norm-language = no norm for this language
no-norm-duration = no norm for this time limit
no-norm-unknown-person = no norm without age and schooling
no-norm-not-covered = no norm for this age and schooling

answers-key = [Words in brackets] earned credit. ✓ credited, ✗ not credited, ? doubtful: scored both ways.
answers-unit = Story unit
answers-said = Said as
answers-heard = Recognised on the { $path }
answers-matched = matched on the { $path }

path-fast = usual models
path-reference = full-precision models, because { $reason }

classifier-column = Classifier (staff only)
classifier-probability = Probability
classifier-origin = Provenance
classifier-impaired = Impaired, by { $model }?
classifier-cause = If impaired, Alzheimer's, by { $model }?
classifier-trees = speech markers
classifier-text = wording
classifier-over = { $probability }, over its threshold of { $threshold }
classifier-under = { $probability }, under its threshold of { $threshold }
classifier-doubtful = { $probability }, too near its threshold of { $threshold } to tell
classifier-withheld = No probability: { $reason }
classifier-cohort = Trained on { $people } people ({ $name }), prevalence { $prevalence }; { $path }
classifier-simulated = SIMULATED: fitted to { $people } invented people, prevalence { $prevalence }; { $path }
classifier-key = For staff only. A probability holds for people like its cohort, at that cohort's prevalence.
classifier-none = No classifier ran: this site has trained none for these tests.
classifier-key-trees = SHAP, in log-odds: a bar to the right raised the probability.
classifier-key-text = LIME: ▲ raised the probability, ▼ lowered it.
classifier-missing = missing

estimate-subtest = Score correction (staff only)
estimate-rule = By the rules
estimate-corrected = Corrected
estimate-score = { $score } (usual error { $rmse }; { $path })
estimate-withheld = Not corrected: { $reason }
estimate-total = Estimated total (staff only): { $value }, { $coverage } interval { $interval }.
estimate-basis = Groups in that range: { $groups }. From { $titles }, by { $model }.
estimate-no-impairment = no impairment
estimate-mci = mild cognitive impairment
estimate-dementia = dementia
estimate-linear = a linear fit on the rule scores
estimate-fused = the fused model on the { $path }
estimate-cohort = Trained on { $people } people ({ $name }); no motor subtest was given.
estimate-simulated = SIMULATED: fitted to { $people } invented people.

trend-title = Change since earlier visits
trend-none = There is no earlier visit to compare with.
trend-blessed = Short Blessed error points
trend-higher = { $title } (higher is better)
trend-lower = { $title } (lower is better)
trend-nothing-shared = This visit has no score in common with the earlier ones.
trend-key = Each visit has other words. A score below the grey band has reliably fallen. A bar spans what an uncertain score could be, and a dash is a missing score.

changes-original = The original outcome: { $outcome }
changes-before = Original
changes-after = Now
changes-when = When
changes-who = Who
changes-what = What
changes-confirmed = confirmed “{ $before }”
changes-reworded = changed “{ $before }” to “{ $after }”
changes-deleted = deleted “{ $before }”
changes-inserted = added “{ $after }” at { $start } s
changes-excluded = excluded { $start } to { $end } s as another voice
changes-credited = gave credit for “{ $label }”
changes-not-credited = gave no credit for “{ $label }”
changes-ruled = set the score: { $ruling }
changes-undone = took back “{ $change }”

domain-memory = Memory
domain-orientation = Orientation
domain-attention = Attention, fluency

standing = { $band }: { $count } in 100 score lower

standing-rare = { $band }: under 1 in 100 score lower

band-exceptionally-low = exceptionally low
band-below-average = below average
band-low-average = low average
band-average = average
band-high = high average or above

said-right = Right: “{ $quote }”
said-wrong = Wrong: “{ $quote }”
said-wrong-truth = Wrong: “{ $quote }” (it was { $truth })
said-uncertain = Uncertain: “{ $quote }”

source-nhanes = Norms for the word list and animals: a United States health survey (NHANES 2011 to 2014).
source-nacc = Norms from volunteers at United States memory centres (NACC UDS-3).
source-tombaugh = Norm for animals: Canadian adults (Tombaugh 1999).

reported-sum = { $score } of { $most } points.
reported-mean = { $score }, on a scale from { $least } to { $most }.
reported-limit = From { $limit } it calls for attention.
score-intrusions = { $score }
standing-mean = typical: { $mean }
note-another-time = said of another time
note-own-life = said of their own life
note-contradicted = the story says otherwise
path-careful = both recognisers
summary-fallen = reliably lower than before
summary-false-alarms = { $score }; yes to { $count } that were not on it
no-norm-other-task = no norm, as it was not ten words in three tries
derived-longest = { $title }, longest run
note-too-vague = too vague
