label-clock-wrong = The clock is wrong
time-check-title = Is this the time where you are?
time-check-intro = { $now } ({ $zone }). Compare it with a phone or a watch.
time-check-yes = Yes
time-check-no = No
time-check-advice = Set the date, time and time zone in the computer's settings, and start voxcog again. Until then, your answers about the date and time are never counted as wrong.

clock-ok = { $now }.
clock-impossible = It says { $now }, which cannot be right. { $fix }
clock-denied = It says { $now }, and someone has said that it is wrong. { $fix } Then confirm it in the app.
clock-backward = It says { $now }, which is earlier than at the last screening. { $fix } Then confirm it in the app.
clock-unsynchronised = It says { $now }. This board has no clock battery and is not synchronised, so staff confirm the time each day. { $fix }
clock-other-zone = It says { $now }, and the time zone has changed. { $fix } Then confirm it in the app.
clock-unknown-zone = It says { $now }, and nobody has confirmed the time zone. { $fix } Then confirm it in the app.
clock-fix-settings = If that is wrong, set the date, time and zone in the computer's settings.
clock-fix-board = If that is wrong, run: sudo timedatectl set-timezone Area/City; sudo date -s "YYYY-MM-DD HH:MM".
icon-problem-title = voxcog could not go on
icon-problem-advice = Your earlier results are safe. Please show this page to whoever set voxcog up.
