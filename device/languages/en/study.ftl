# Imported files, whole visits, local norms and linear classifiers.

file-advice-no-signal = The recording holds no sound.
file-advice-too-quiet = The recording is very faint. In future, put the recorder nearer to the person.
file-advice-clipping = The recording is distorted. In future, turn the recorder's level down.
file-advice-dropouts = The recording's sound keeps cutting out. Check the recorder, or find an undamaged copy.
file-advice-steady-noise = The recording has steady noise, perhaps of a machine. Listen to it in review.
file-advice-changing-noise = Other sounds cover the voice in the recording. Listen to it in review.
file-advice-other-voices = The recording may hold another voice. Listen to it in review, and exclude what is not the person's.

source-local = Local norms: this site's own healthy people.
classifier-linear = weighted words and markers
classifier-key-linear = Each word's or marker's part, in log-odds: a bar to the right raised the probability.

given-cut = It was cut from { $start } to { $end } of a longer recording.
cut-unsure = It is not certain that this part of the visit is its answer, so it has no score. Listen, and set the score or move the cut.
cut-not-read = The examiner was not heard to present this protocol's words, so it has no score. Check the protocol.
cut-other-form = The examiner read form { $form }, so it has no score. Import it again with --form { $form }.
cut-twice = It was given more than once, with different scores, so it has none. Listen, and set the score or delete a cut.
cut-helped = The examiner seems to have supplied some of the answer, so it has no score. Listen, and set the score or move the cut.
