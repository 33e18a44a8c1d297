### Notes, reasons and errors, which are stored as these codes.

verbatim = { $text }
joined = { $parts }
named = { $name }: { $cause }

## Notes on items

note-among-many-guesses = among many guesses
note-aside = aside
note-borderline = borderline
note-denied = denied
note-false-alarm = false alarm
note-heard-as = heard as { $word }
note-intrusion = intrusion
note-last-year = last year
note-misplaced = misplaced
note-missed = missed
note-misspelt = misspelt
note-name-may-be-misheard = name may be misheard
note-negation-left-out = negation left out
note-not-in-the-lexicon = not in the lexicon
note-omitted = omitted
note-one-of-several = one of several
note-recalled = recalled
note-repeat = repeat
note-reviewed = reviewed
note-roles-reversed = roles reversed
note-said-of-someone-else = said of someone else
note-sounds-alike = sounds alike
note-taken-back = taken back
note-the-opposite = the opposite
note-too-late = too late
note-wrong = wrong
note-wrong-detail = wrong detail
note-read-out = read out, and not recalled
note-no-answer = no answer
note-a-name = a name

## A score's details

detail-answer = answer
detail-clusters = clusters
detail-correct = correct
detail-errors = errors
detail-false-alarms = false alarms
detail-finished = finished
detail-intrusions = intrusions
detail-mean-cluster-size = mean cluster size
detail-per-15-s = per 15 s
detail-repeats = repeats
detail-switches = switches
detail-verbatim = verbatim
detail-verbatim-most = verbatim most
detail-verbatim-words = verbatim words
detail-words = words
detail-hits = hits
marker = { $label }

## Why a stretch is doubtful

doubt-another-voice = another voice
doubt-dropout = a dropout
doubt-examiner = it sounds like the examiner
doubt-looped = the recogniser looped
doubt-more-syllables = there were more syllables than words
doubt-no-words = some speech gave no words
doubt-one-path = only one path heard words here
doubt-short-sound = a short sound
doubt-unclear-sound = a sound could not be made out
doubt-unsure-word = “{ $word }” may be misheard
doubt-not-made-out = the typist could not make it out

## Why the reference path ran

reference-asked = --reference was given
reference-close-call = the probability was within the fast model's measured error of the threshold
reference-doubt = the outcome depends on a doubtful item
reference-noise = a noisy answer counts against the person
reference-rounding = rounding in the informativeness index could have changed the decision
reference-unmeasured = the distilled encoder was not measured in this language
reference-unusable = the fast model is unusable: { $cause }

## Why there is no probability or estimate

withheld-age = nobody in its cohort was near this age
withheld-delay = it was trained on recall after { $trained } min, and this was after { $given } min
withheld-embedder = it was trained with the embedder { $name }
withheld-encoder = it was trained on another encoder. Run `voxcog train` again
withheld-longer = the answer is far longer than any in its cohort
withheld-marker-missing = it needs the marker "{ $marker }", which could not be computed
withheld-marker-range = the marker "{ $marker }" ({ $value }) lies far outside its cohort's range
withheld-misheard = too many words may have been misheard
withheld-no-impairment = it was trained on impaired people only, and no classifier found impairment
withheld-no-words = no words were heard
withheld-other-picture = it was trained on another picture
withheld-other-story = it was trained on another story
withheld-shorter = the answer is far shorter than any in its cohort
withheld-unusual-words = only { $percent }% of the answer's words were usual in its cohort
model-replaced = This bundle no longer holds the model that gave this probability.

## The noise check's advice

advice-good-sound = The sound is good.
advice-quiet-room = Nobody is speaking, and the room is quiet enough.
advice-no-signal = The microphone gives no sound. Check that it is plugged in and not muted.
advice-too-quiet = The sound is very faint. Move closer to the microphone or turn it up, and try again.
advice-clipping = The sound is distorted. Move back from the microphone or turn it down, and try again.
advice-dropouts = The sound keeps cutting out. Check the microphone's cable or connection, and try again.
advice-steady-noise = There is steady noise, perhaps a machine. Switch it off or move, and try again.
advice-changing-noise = Other sounds are covering the voice. Wait for quiet or move, and try again.
advice-other-voices = There may be another voice. Switch off any television, ask for quiet and try again.

## What bears on one answer

given-in-pages = Shown in { $count } pages.
given-repeated = The instruction was repeated.
given-started-again = Started again after a pause or a fault.
given-abandoned = Interrupted, with no other form left to give.
given-restarted = Interrupted, and started again on another form.
given-retaken = Asked again because the first try could not be scored.
given-by-voice = Words that were said to them, and not read: { $count }.
handicap-overdue = A pause made this recall late, so its errors are doubtful.
handicap-not-learnt = Nothing shows that this was taken in when it was given, so its errors are doubtful.
handicap-not-understood = Nothing shows that the task could be seen, read and understood, so not finishing it is doubtful.
handicap-slowed = The way that it was shown added time, so a slow time is doubtful.
handicap-practised = An earlier try of { $seconds } s served as practice, so what that time could add is doubtful.
handicap-garbled = Much of it was hard to make out, so its errors are doubtful.
handicap-other-form = It may answer another story or form. Say which was given, with --protocol and --form.
handicap-other-language = Some answers seem to be in another language. Say which, with --language.
handicap-failed-practice = The practice was failed, so this may not have been heard or seen well, and its errors are doubtful.
recording-cut = The recording starts or stops in mid-speech, so what it lacks is doubtful.
recording-short = The recording lasts { $seconds } s of the task's { $limit } s, so what it lacks is doubtful.
recording-misfiled = It sounds like the answer to “{ $title }”, so it has no score. Check the file's name.
recording-copy = It is the same recording as that of “{ $title }”, so it has no score. Check the files.
recording-examiner = Some of it sounds like the examiner. Exclude that in review.
recording-word-for-word = It is the story word for word. Check that this is not the examiner's reading.
recording-pauses-cut = Its pauses look removed by voice activation, so none were measured. Turn that setting off.
recording-twin = The same recording is also filed under another name. Check whose it is.
recording-long = It runs far past this subtest's time limit, and may hold other tasks.
review-overruled = { $by } set this score, and it stands until that is undone. The words and items give { $score }.
review-conflict = It was corrected on two devices. Check that the merged answer is right.
review-unfit = A correction no longer fits the words, and was left out.

## Files

file-empty = The file is empty.
file-not-audio = This is not audio, or not a format that voxcog can read.
file-cut-off = The recording is cut off or damaged: { $sign }. Copy it again from the recorder.
file-lacks-bytes = the file ends before its stated size
file-lacks-header = its header or index is incomplete, or lists no sound track
file-undecodable = it cannot be decoded past { $seconds } s
file-lacks-time = it holds { $seconds } s of a stated { $stated } s
file-ends-in-frame = it ends in the middle of a frame

## The bundle

bundle-missing = There is no bundle in { $folder }. Run `voxcog export`, or `voxcog bundle install FILE`, or name a copied one with --bundle.
bundle-lacks-part = The bundle in { $folder } has no { $name }. Run `voxcog export`.
bundle-lacks-language = The bundle in { $folder } cannot compare meanings in "{ $language }". Run `voxcog export --language { $language }`.
bundle-lacks-file = { $name } is missing from the bundle. Copy or export it again.
bundle-damaged-file = { $name } in the bundle is damaged. Copy or export it again.
bundle-lacks-prompt = The bundle's prompts are missing or out of date: it cannot say "{ $text }…". Run: { $command }
bundle-lacks-picture = The bundle has no picture { $name }. Run `voxcog export --protocol`.
bundle-lacks-site-model = This result rests on the site's model { $name }, which the bundle lacks. Copy that bundle here, or name it with --bundle.
self-test-failed = { $name } failed its self-test on this CPU{ $figure }

## Equipment

fault-no-portaudio = The sound library, PortAudio, is missing. On Debian or a Raspberry Pi: sudo apt install libportaudio2
fault-no-microphone = The microphone was not found. Plug it in, and close other programs that use it.
fault-no-speaker = The headset or speaker was not found. Plug it in, or ask for help.
fault-stalled = The microphone stopped sending sound. Check its cable.
fault-overflow = Some sound was lost because the device was too busy. Close other programs.
fault-muted = The microphone sends only silence. Check its mute switch.

## The device's self-test

doctor-bundle = bundle
doctor-clock = clock
doctor-disk = disk
doctor-fingerprint = fingerprint
doctor-memory = memory
doctor-microphone = microphone
doctor-protocol = protocol
doctor-runtime = runtime
doctor-self-test = self-test
doctor-speaker = speaker
doctor-store = store
doctor-no-store = There is none yet. The first `voxcog screen` sets it up.
doctor-store-ok = Set up for { $mode } use, in { $folder }.
doctor-store-open = Other users can open it. Run: chmod -R go= "{ $folder }"
doctor-files-ok = All { $count } files match their hashes.
doctor-runtime-ok = onnxruntime { $version } loads on this CPU.
doctor-runtime-fails = The model libraries do not load ({ $cause }). Reinstall voxcog on a 64-bit system.
doctor-models-ok = These give their stored answers: { $names }.
doctor-models-fail = { $causes } – Its slow reference will run instead. Copy the bundle again, or export it again.
doctor-protocol-ok = { $name } ({ $language }) has all its prompts, pictures and models.
doctor-default-microphone = The default microphone
doctor-default-speaker = The default speaker
doctor-microphone-ok = { $name } hears the room at { $dbfs } dBFS.
doctor-speaker-ok = { $name } played two notes. If you heard none, turn it up.
doctor-free = { $free } GB free.
doctor-disk-low = { $free } GB free. It should be at least { $ample } GB. Delete files that are not needed, or use a larger card.
doctor-memory-low = { $free } GB free. It should be at least { $ample } GB. Close other programs, or export a smaller recogniser.

## The store and review

store-short-passphrase = A passphrase needs at least { $least } characters. Four unrelated words are good.
store-wrong-passphrase = That is not this store's passphrase.
store-wrong-recovery-key = That is not this store's recovery key.
store-full = The disk is full. Nothing saved is lost. Free some space.
store-code-taken = Someone else has this code. Choose them from the list, or use another.
store-withdrawn = This person has withdrawn and was erased. To enrol them again, use a new code.
store-other-date = You gave { $given } as today, but this device's clock says { $clock }. Nothing was erased. Correct whichever is wrong.
store-no-screening = This screening is not in the store. It may have been erased.
store-stale = Someone else has just changed this result. Open it again.
store-damaged = { $path } is damaged. Run `voxcog data salvage`, which saves all that can still be read.
store-damaged-file = { $path } is damaged. Nothing was taken from it.
store-draft-removed = An interrupted export had left readable files in { $path }. They are now removed.
store-draft-left = An interrupted export may have left readable files in { $path }. Delete that folder.
store-traces = Erased. The disk is too full to clear the last encrypted traces, which will be done once there is room.
store-no-person = This person is not in the store. They may have been erased.
store-same-person = These are one person already.
store-already-theirs = This screening is that person's already.
store-split-all = Choose some of one person's screenings, and leave them at least one.
store-no-label = Give a name or a code.
store-damaged-passphrase-key = { $path } is damaged. Press “Forgotten it”, or run `voxcog data passphrase --forgotten`. Both need the recovery key.
store-damaged-recovery-key = { $path } is damaged. Make a new recovery key under Settings, or with `voxcog data recovery-key`.
correction-stale = Those words have been corrected already. Open the result again.
correction-no-item = “{ $label }” is not an item that counts. Correct the word instead.
correction-built-upon = A later correction changes the same words. Undo that one first.
correction-nothing-to-undo = There is no such correction to undo.
correction-whole-number = Expected a whole number from 0 to { $most }.
correction-number = Expected a number from 0 to { $most }.


profile-name = { $value },
profile-female = female,
profile-male = male,
profile-age = aged { $value },
profile-screenings = { $count ->
    [one] 1 screening
   *[other] { $count } screenings
}
profile = { $participant } ({ $facts })

conflict-sure = { $who } has withdrawn on another device, and is still here.
conflict-likely = { $who } has the code of someone who withdrew, and nothing tells them apart.
conflict-unlikely = { $who } has the code of someone who withdrew, but seems to be someone else.
conflict-shared-code = Several people have the code { $code }, with { $why }: { $who }
conflict-person = { $who }.
conflict-name = different names
conflict-sex = different sexes
conflict-age = ages that do not fit
conflict-schooling = different schooling
conflict-visit = different files for the same visit
conflict-unclear = too little to tell who is who
conflict-possible = { $who } may be someone who withdrew: only a code, present or former, says so.
doubt-echoed = another voice said it first
reference-against = an answer counts against the person
reference-careful = --careful was given
given-helped = Someone may have helped: another voice said part of the answer first.
file-several-tracks = The file has { $count } sound tracks, and any may be the person's. Save theirs as a file of its own.
