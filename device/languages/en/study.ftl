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
