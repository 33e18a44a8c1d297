### What the person sees and hears.

## A card's text is spoken, so a new wording needs `voxcog export` again.
## A terminal draws its headline in block letters: at most two lines of about 14 characters. Its other attributes are
## its buttons, and the space bar presses the first. $by is "hand" for a finger or a mouse, and otherwise "space".

card-home = { $by ->
        [hand] A short spoken check of memory and thinking. To begin, choose Start.
       *[space] To begin, press the space bar, or touch Start.
    }
    .headline = Memory check
    .start = Start
    .results = My results
    .erase = Erase all
    .quit = Quit
card-consent = This is a short check of memory and thinking. It is not a diagnosis. This device listens to your answers and stores them. Nothing goes to the internet. You may stop at any time. { $by ->
        [hand] Do you agree?
       *[space] If you agree, press the space bar, or touch the big button.
    }
    .headline = Hello
    .yes = I agree
    .no = No, thank you
card-consent-staff = This is a short check of memory and thinking. It is not a diagnosis. This device listens to your answers and stores them for the staff. Nothing goes to the internet. You may stop at any time. { $by ->
        [hand] Do you agree?
       *[space] If you agree, press the space bar, or touch the big button.
    }
    .headline = Hello
    .yes = I agree
    .no = No, thank you
card-keep-audio = { $by ->
        [hand] May we keep the recording of your voice, so that the scoring can be checked?
       *[space] May we keep the recording of your voice, so that the scoring can be checked? Touch your answer, or press the space bar when it is marked.
    }
    .headline = Keep the sound?
    .no = No, do not keep it
    .yes = Yes, keep it
card-prepare = Put on your glasses and hearing aids, if you use them. If you cannot hear my voice well, turn the volume up. Put away clocks, calendars and pens. { $by ->
        [hand] Then press the button.
       *[space] Then press the space bar.
    }
    .headline = Get ready
    .go = I am ready
card-room = Please stay quiet for a moment.
    .headline = Quiet, please
card-noisy = It is too noisy here. Please make it quieter, and try again.
    .headline = Too noisy
    .go = Try again
card-voice = Let us practise. After the tone, say the days of the week. { $by ->
        [hand] Then press the button.
       *[space] Then press the space bar.
    }
    .headline = Practice
card-louder = I could not hear you well. Please come closer to the microphone, and speak up.
    .headline = Louder, please
    .go = Try again
card-unclear = The sound was not clear. That is not your fault. Let us try again.
    .headline = Once more
    .go = Try again
card-age = { $by ->
        [hand] How old are you?
       *[space] How old are you? Touch your answer, or press the space bar when it is marked.
    }
    .headline = Your age
card-schooling = How many years did you spend at school, college and university, all together?
    .headline = Years of school
card-exactly = And how many years exactly?
    .headline = Exactly?
card-confirm = Is this right?
    .headline = Is this right?
    .yes = Yes
    .no = No, change it
card-sex = Are you a woman or a man?
    .headline = You are
    .female = A woman
    .male = A man
    .skip = I would rather not say
card-ready = { $by ->
        [hand] Press the button when you are ready.
       *[space] Press the space bar when you are ready.
    }
    .headline = Ready?
    .go = I am ready
card-rest = Now there is a short rest. Please stay here. I will tell you when we go on.
    .headline = A short rest
card-learn = Look at the pictures once more, and try to remember them.
    .headline = Look again
card-paused = We have paused. Your answers so far are saved.
    .headline = Paused
    .go = Go on
    .skip = Leave out this part
    .stop = Stop for now
card-paused-early = We have paused. The questions have not begun yet.
    .headline = Paused
    .go = Go on
    .skip = Leave out this part
    .stop = Stop for now
card-same-person = Are you the person who began this check?
    .headline = Still you?
    .no = No, someone else
    .yes = Yes, it is me
card-cut-off = We were interrupted. That is not your fault. Let us take this part again.
    .headline = Interrupted
    .go = Go on
    .skip = Leave out this part
    .stop = Stop for now
card-problem = Sorry, the check cannot be given just now. That is not your fault. Please ask for help.
    .headline = A problem
    .go = OK
card-name = What is your first name? It keeps your results apart from other people's.
    .headline = Your name
    .go = Go on
card-whose = Whose results would you like to see?
    .headline = Whose results?
card-afresh = The answers of the unfinished check will be erased. Start afresh?
    .headline = Start afresh?
    .no = No, keep them
    .yes = Yes, erase them
card-quit = Do you want to close the memory check?
    .headline = Close it?
    .no = No, stay
    .yes = Yes, close it
card-who = { $by ->
        [hand] Who is this for?
       *[space] Who is this for? Touch your answer, or press the space bar when it is marked.
    }
    .headline = Who is it?
card-unfinished = Your last check was not finished. Shall we go on with it?
    .headline = Not finished
    .yes = Yes, go on with it
    .no = No, start afresh
card-microphone-fault = The microphone is not working. That is not your fault. Please check it, or ask for help.
    .headline = Microphone problem
    .go = Try again
    .skip = Skip this part
    .stop = Stop for now
card-speaker-fault = The sound is not working.
    .headline = No sound
    .go = Try again
    .stop = Stop for now
card-thanks = That is all. Thank you. Please tell the staff that you have finished.
    .headline = Thank you
    .go = Finish
card-no-concern-found = Thank you. This check found no concern today. Take it again in a year, or sooner if you notice a change.
    .headline = No concern found
card-worth-a-follow-up = Thank you. Some answers are worth talking over with your doctor in the next few weeks. There can be many reasons for that.
    .headline = Worth a follow-up
card-see-a-clinician = Thank you. Several parts were hard today. Please see your doctor soon. There can be many reasons, and some can be treated.
    .headline = Please see a doctor
card-could-not-tell = Thank you. This device could not tell today. That says nothing about your memory. Your doctor can do a check in person.
    .headline = Could not tell
card-why-clear = Your answers were within what is usual.
card-why-questions = There were more slips than usual in the short questions, such as the date and the address.
card-why-memory = Remembering what you had just heard or seen was harder than usual.
card-why-orientation = The date was hard to recall.
card-why-attention = Tasks that need concentration, or finding words quickly, were harder than usual.
card-why-report = The person who knows you has noticed changes in everyday life.
card-why-decline = You did less well than at an earlier check.
card-why-sudden-onset = You said that the change came suddenly.
card-why-unclear = Some answers were missing, or I could not make them out.
card-why-helped = I may have heard someone else give an answer.
card-why-incomplete = These tasks alone cannot rule out a concern.
card-why-hearing = Hearing may have made some tasks harder.
card-why-sight = Eyesight may have made some tasks harder.
card-why-other-language = The check was not in your first language, which makes it harder.
card-trend-steady = Your scores have not fallen since your earlier checks. Small ups and downs are normal.
card-trend-fallen = A score has fallen by more than the usual ups and downs. Please show this to your doctor.
card-trend-unsure = A score may have fallen, but some answers were unclear.
card-trend-unlike = This check cannot be compared with your earlier ones.
card-limits = This is not a diagnosis. The check has not been clinically validated, and it can miss early problems. If you are worried, that is reason enough to see a doctor. Sudden confusion or trouble speaking needs emergency care.
    .headline = Good to know
card-doctor-page = Here is a page to print and take to your doctor.
    .headline = For your doctor
    .back = Back to the result
card-erase = This erases every result and recording on this device. It cannot be undone.
    .headline = Erase everything?
    .no = No, keep it all
    .yes = Yes, erase everything
card-relative = Is a relative with you?
    .headline = Someone with you?
    .no = No
    .yes = Yes, they will answer
card-sudden-onset = Thank you. You said that your memory got worse suddenly. Please call your doctor or an urgent care service today.
    .headline = Call a doctor today
card-low-mood = You said that your mood has been low. Please tell your doctor. Low mood can affect memory, and it can be treated.
    .headline = Your mood

## Shown, never spoken.

label-pause = Pause
label-again = Say it again
label-space-bar = space bar
label-listen = Listen
label-speak = Speak now
label-stop =
    Stop.
    Thank you.
label-finished = I have finished
label-next-page = Next page (this is { $page } of { $count })
label-progress = Part { $position } of { $count }
label-take-your-time = Take your time. { $by ->
        [hand] Press the button when you have finished.
       *[space] Press the space bar when you have finished.
    }
label-speak-first = Say your answer first. You may also say: I don't know.
label-keep-going = Keep going until you hear the tone.
label-working = One moment, please
label-minutes-left = { $minutes } min
label-skip = No answer
label-age = Age { $years }
label-schooling = School { $years }
label-helper = For a helper
label-back = Back
label-pause-ends = After five minutes, this screen closes. You can finish the check later.
label-read-aloud = Read this word aloud.
label-was-it-there = Was this word on the list? Say yes or no.
label-first-name = First name
label-name-taken = Someone here already has that name. Please add a letter or a number.
label-unfinished = { $names }: your check is not finished. Choose Start to go on with it.
label-no-voice = This device cannot speak English yet.
label-result-of = { $name }, { $day }
label-day = { $day } { $month } { $year }
label-months = January February March April May June July August September October November December
label-why = Why
label-trend = Compared with before
label-trend-animals = Animals named in a minute
label-trend-words-learning = Words learnt, of 30
label-trend-words-delayed = Words remembered later, of 10
label-trend-steady = No real fall.
label-trend-fallen = Lower than before.
label-trend-unsure = Perhaps lower than before.
label-at-least = Some answers were unclear, so there may be more to it.
label-done = Done
label-doctor-page = A page for your doctor
label-open = Open and print
label-saved-at = It is saved as { $path }
label-person = Person { $number }
label-someone-new = Someone new
label-recordings = Recordings made on another device can be scored with: voxcog screen --from FOLDER
label-ok = OK
label-erased = All erased
label-no-results = No results yet
label-simulated = Simulated
label-question = A question
label-question-of = { $number } of { $count }
