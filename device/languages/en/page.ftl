### The web page's own words, pairing a tablet, and following it from the console. None is spoken.

page-title = Memory check
page-console = The staff's console
page-picture = Picture
page-rows = Rows of numbers, letters or shapes to look at
page-more = More
page-offline = The connection is lost. Trying again …
page-wake = Turn the sound on
page-wake-text = This screen needs one press before it can speak and listen.
page-wake-button = Go on
page-allow = May I use the microphone?
page-allow-text = Your browser is asking, in a small box. Please choose Allow.
page-elsewhere = The check is open in another window.
page-elsewhere-button = Use this window
page-unpaired = This screen is no longer paired.
page-unpaired-text = To pair it again, scan a new code.
page-ended = Goodbye
page-ended-text = The memory check is closed. You can close this window.
page-cut-off = The page was reloaded or interrupted, or its connection was lost.
page-microphone-refused = The browser does not allow the microphone. Allow it with the symbol beside the page's address.
given-processed-sound = The browser filtered the sound, which can swallow quiet words and alter pauses.

pair-title = Use this screen for the memory check?
pair-text = It will show the questions, speak and listen. It keeps nothing.
pair-button = Use this screen
pair-refused = This screen is not paired, or its code is used up or too old. Scan a new code.

trust-title = Trust this device, once
trust-text = A browser lends its microphone only to a device that it trusts. This certificate holds for your local network only, and for no web site.
trust-button = Get the certificate
trust-apple =
    iPad and iPhone
    Open this page in Safari, press “Get the certificate”, and allow the download.
    Open Settings, then “Profile Downloaded”. Under “More Details”, check that its SHA-256 is the one on the device's screen. Press “Install”.
    In Settings, open General, About, “Certificate Trust Settings”, and turn on “{ $name }”. Without this step it does not work.
trust-android =
    Android
    Press “Get the certificate”, and keep the file.
    In Settings, search for “CA certificate”, choose “Install anyway”, and pick voxcog.crt.
    Under “Trusted credentials”, “User”, check that the SHA-256 of “{ $name }” is the one on the device's screen.
trust-then = Then press Next on the device, and scan the code that appears.

button-tablet = Tablet
button-first-time = First time
button-new-code = New code
button-unpair = Unpair
button-pause = Pause
button-go = Go on
button-skip = Leave this part out
button-stop = Stop for now

pairing-title = Pair a tablet or phone
pairing-intro =
    It must be on the same network as this device.

    Point its camera at the code, or type:
    { $address }

    The code works once, for { $minutes } minutes.

    With a new tablet, or if its browser warns, press “First time”.
pairing-expired = The code has run out.
trusting-title = The first time: have the tablet trust this device
trusting-intro =
    Point its camera at the code, or type:
    { $address }

    Follow the steps on the tablet. The certificate is “{ $name }”, and its SHA-256 is:
    { $fingerprint }
paired-title = A tablet is paired
paired-intro = It is the person's screen until it is unpaired, or voxcog ends.

follow-title = On the tablet
follow-connected = The tablet is connected.
follow-away = ! The tablet is out of reach. What it records is kept for half a minute.
follow-listening = ● Listening
follow-quiet = Not listening

left-declined = Did not consent, so nothing was stored
left-stopped = Stopped before the first answer, so nothing was stored
left-title = This screening has no result
left-intro =
    { "    " }{ $name }, { $at }

    { $why }

    This note lasts until it is removed, or voxcog ends.
button-remove = Remove this note
