### The staff's screens. A form has a title, an intro and a label for each field.

language-name = English

button-back = Back
button-next = Next
button-save = Save
button-quit = Quit
button-lock = Lock
button-unlock = Unlock
button-forgotten = Forgotten it
button-right-date = Yes, that is right
button-wrong-date = No, it is wrong
button-start = New person
button-order = Order
button-settings = Settings
button-check = Self-test
button-not-now = Not now
button-begin = Start the screening
button-resume = Yes, go on
button-finish = End and score
button-discard = Discard
button-test-sound = Play a tone
button-passphrase = Passphrase
button-review = Review
button-report = PDF and HTML
button-erase = Erase
button-erase-screening = This screening
button-erase-person = The whole person
button-listen = Listen
button-credit = Credit
button-no-credit = No credit
button-reword = Words
button-exclude = Exclude
button-rule = Score
button-undo = Undo
button-people = People
button-rename = Rename
button-join = Join
button-split = Split
button-move = Move
button-keep = Keep
button-someone-new = Someone new
button-same-person = The same person
button-recovery-key = Recovery key

mode-title = Welcome
mode-intro = Where will this device be used?
mode-home = At home
mode-clinic = Clinic
mode-field = Field study

passphrase-title = Choose the staff passphrase
passphrase-intro = It encrypts everything on this device, and keeps results and settings from the people who are screened. Four unrelated words are good.
passphrase-passphrase = Passphrase
passphrase-again = The same again

recovery-key-title = Write down the recovery key
recovery-key-intro =
    It is shown this once. If the passphrase is forgotten, nothing else opens the results. Keep it away from the device.

        { $key }
recovery-key-last-group = Its last four characters

unlock-title = voxcog is locked
unlock-intro = Please ask a member of staff to unlock this device.
unlock-passphrase = Staff passphrase

gate-title = For staff
gate-intro = If you are here for a screening, please ask a member of staff.
gate-passphrase = Staff passphrase

recover-title = A new passphrase
recover-intro = Type the recovery key that was written down when this device was set up.
recover-key = Recovery key
recover-passphrase = New passphrase
recover-again = The same again

new-passphrase-title = A new passphrase
new-passphrase-intro = The recovery key stays the same.
new-passphrase-current = Current passphrase
new-passphrase-passphrase = New passphrase
new-passphrase-again = The same again
new-passphrase-done = The passphrase is changed.
new-key-title = A new recovery key
new-key-intro = The old one stops working once you have written the new one down.
new-key-current = Staff passphrase
new-key-done = The recovery key is changed.

clock-title = Is this the right date and time?
clock-intro =
    { "    " }{ $now }

    Answers about the year, month and time are checked against this clock. If it is wrong, they count as doubtful until you have set it.

retention-title = Old screenings are due to be erased
retention-intro = Screenings older than { $days } days: { $due }. To erase them for good, type today's date from a calendar, not from this device.
retention-day = Day
retention-month = Month (1 to 12)
retention-year = Year (four digits)

waiting-title = Welcome
waiting-intro = A member of staff will start your screening.
waiting-staff = Staff

desk-unread-first = Results, unread first ({ $unread } unread)
desk-worst-first = Results, those that most need review first
desk-concern-first = Results, “see a clinician” first
desk-search = Search by name or code
desk-empty = No screenings.
desk-more = Show more
desk-paused = Paused after { $done } of { $all } subtests
desk-unread = unread
desk-review = to review
desk-corrected = corrected
desk-conflicts = Conflicts to settle under People: { $count }.

check-title = This device
check-working = Checking the models, sound, clock and disk …
check-intro = { $lines }
check-ok = ✓ { $name }: { $message }
check-warn = ! Warning, { $name }: { $message }
check-fail = ✗ Failed, { $name }: { $message }

picker-title = Who is next?
picker-search = Type their name or code
picker-known = Here before: { $name } (age { $age })
picker-new = Someone new: { $name }

person-title = Start a screening
person-intro = { $visits } They are asked for their age and schooling if you leave those empty.
person-first-visit = First visit.
person-returning = Earlier visits: { $visits }, the last on { $last }. Check their age.
person-name = Name
person-code = Study code or record number
person-age = Age
person-schooling = Years of schooling
person-sex = Sex (for UDS-3 norms)
person-sex-unknown = –
person-sex-female = female
person-sex-male = male
person-language = Language

paused-title = Is this the person at the device?
paused-intro =
    { "    " }{ $name }

    Their screening began at { $started }, and { $done } of { $all } subtests are done.

    If they cannot go on, “End and score” keeps what there is and counts the rest as not given.

finish-title = End this screening for good?
finish-intro = { $name } cannot go on with it afterwards. { $done } of { $all } subtests are scored, and the rest count as not given.

discard-title = Erase this unfinished screening?
discard-intro = The answers of { $name } cannot be brought back.

settings-title = Settings
settings-intro = Everything is played through the headset alone.
settings-speaker = Headset
settings-no-speaker = Not chosen
settings-microphone = Microphone
settings-no-microphone = The system's default
settings-language = Language
settings-name = Name of this site
settings-protocol = Protocol
settings-own-protocol = A file of your own …
settings-retention-days = Erase after days (or never)
settings-never = never

protocol-file-title = A protocol of your own
protocol-file-intro = The path of its TOML file. `voxcog export --protocol` must have rendered what it says.
protocol-file-path = File

quit-title = Close voxcog?
quit-intro = Nobody can be screened until it is started again.

save-report-title = Save the report
save-report-intro = One page to print (PDF), and everything as HTML. These files are not encrypted, and erasing a person does not remove them.
save-report-folder = Folder
save-report-done = Saved { $path }, and the HTML copy beside it.

erase-title = Erase for good?
erase-intro =
    { "    " }{ $name }

    Erase this screening, or the person with all their screenings and recordings. Neither can be undone.
erase-person-title = Erase this person for good?
erase-person-intro =
    { "    " }{ $who }

    Their details, screenings and recordings cannot be brought back. It counts as a withdrawal, which other stores learn of when they merge this one.

review-title = Review · { $name } · { $outcome } · doubtful: { $doubts }
review-key = To pick words: Tab, then ← → and Shift; or tap the first and the last.
review-done = Done: { $change }. Now { $score }.
review-no-item = This doubt belongs to no one item. Settle it with Words, Exclude or Score.

reviewer-title = Who is correcting this?
reviewer-intro = Your name is kept with each correction, and so is the original.
reviewer-name = Your name

reword-title = What was really said?
reword-intro =
    Heard: { $heard }
    Also possible: { $others }

    Save it as it is to confirm it, or empty to delete it.
reword-text = Said

exclude-title = Is this someone else's voice?
exclude-intro =
    “{ $heard }”

    It will count towards no score, time or marker.

ruling-title = Set the score: { $title }
ruling-intro = Your own score, from 0 to { $most } { $unit }, takes the place of the machine's.
ruling-score = Score
ruling-reason = Or why there is none

unit-units = units
unit-animals = animals
unit-correct = correct
unit-errors = errors
unit-missed = missed
unit-seconds = seconds
unit-words = words
unit-points = points
unit-percent = percent
unit-digits = digits

problem-short-passphrase = A passphrase needs at least { $least } characters.
problem-passphrases-differ = The two passphrases differ. Type both again.
problem-wrong-passphrase = That is not the passphrase.
problem-wrong-recovery-key = That is not this device's recovery key.
problem-last-group = That is not how the key ends. Check what you wrote down.
problem-no-name = Give a name or a code, of at most { $most } characters.
problem-code-taken = Someone else has this code. Go back and choose them, or use another.
problem-withdrawn = The person with this code withdrew and was erased. Use a new code.
problem-age = Age is a whole number from { $least } to { $most }.
problem-schooling = Years of schooling are a whole number from { $least } to { $most }.
problem-schooling-for-age = { $years } years of schooling do not fit an age of { $age }. Check both.
problem-listen-no-headset = Choose a headset under Settings first, so that their voice is not played to the room.
problem-retention = Days are a whole number from { $least } to { $most }, or “never”.
problem-no-headset = Choose the headset, so that nothing is played to the room.
problem-no-folder = Name a folder.
problem-no-audio = There is no recording. One is kept only if the person agreed.
problem-no-words = Pick the words in the transcript first.
problem-no-reviewer = Give your name or initials.
problem-score = The score is from 0 to { $most }, and a whole number unless it is in seconds.
problem-other-date = That is not this device's date, so nothing was erased. Check the date and the clock.
problem-nothing-to-undo = Nobody has corrected this answer.
problem-who = Choose from the list: someone who has been here before, or someone new.
problem-nobody-marked = Mark a person in the list first.
problem-no-withdrawal = No withdrawal concerns this person.
problem-no-result = This person has no finished screening.

undo-title = Undo a correction: { $title }
undo-intro = It stays in the list of corrections, and no longer counts.
undo-correction = Correction

people-title = People
people-done = Done.
people-screening = { $visit }: { $started }, age { $age }, { $outcome }
people-shared-code = ! Shares a code. Rename one if they are two people, or Join them.
people-sure = ! Withdrew on another device. Erase them.
people-likely = ! Someone with this code withdrew. Erase, or Keep if it was someone else.
people-unlikely = ! Someone with this code but other details withdrew. Keep, or Erase.
people-possible = ! Someone with the same code, now or once, withdrew. Erase, or Keep.

rename-title = Name and code
rename-intro = { $who }
rename-name = Name
rename-code = Study code or record number

join-pick = Who is the same person as { $who }?
join-title = Are these one person?
join-intro =
    { "    " }{ $who }
    { "    " }{ $other }

    They keep the first one's name and code, and have one history.

split-title = A screening of someone new
split-intro = It is taken from { $who }. Use Move for any further ones.
split-screening = Screening
split-name = Their name
split-code = Their code or record number

move-pick = Whose is a screening of { $who } really?
move-title = Move a screening
move-intro =
    From { $who }
    to { $other }.

    If its age, schooling or sex cannot be theirs, it is scored again with their own.
move-screening = Screening

keep-title = Was it someone else who withdrew?
keep-intro = { $who } then stays, here and in every store that merges this one.

unlike-title = Is this really the same person?
unlike-intro =
    You chose { $who }, and entered { $why }.

    Someone new gets a record of their own.
unlike-code = another code
unlike-name = another name
unlike-sex = another sex
unlike-age = an age that does not fit
unlike-schooling = other years of schooling
unit-intrusions = intrusions
