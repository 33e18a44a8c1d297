### The web page's own words, pairing a tablet, and following it from the console. None is spoken.

page-title = Test fürs Gedächtnis
page-console = Die Konsole des Personals
page-picture = Bild
page-rows = Reihen von Zahlen, Buchstaben oder Formen zum Ansehen
page-more = Mehr
page-offline = Die Verbindung ist weg. Neuer Versuch …
page-wake = Ton einschalten
page-wake-text = Bitte drücken Sie einmal, damit dieses Gerät sprechen und zuhören kann.
page-wake-button = Weiter
page-allow = Darf ich das Mikrofon benutzen?
page-allow-text = Ihr Browser fragt in einem kleinen Fenster. Bitte wählen Sie Erlauben.
page-elsewhere = Der Test ist in einem anderen Fenster geöffnet.
page-elsewhere-button = Dieses Fenster nehmen
page-unpaired = Dieser Bildschirm ist nicht mehr gekoppelt.
page-unpaired-text = Scannen Sie einen neuen Code, um ihn wieder zu koppeln.
page-ended = Auf Wiedersehen
page-ended-text = Der Test ist geschlossen. Sie können dieses Fenster schließen.
page-cut-off = Die Seite wurde neu geladen oder unterbrochen, oder die Verbindung war weg.
page-microphone-refused = Der Browser erlaubt das Mikrofon nicht. Erlauben Sie es über das Symbol neben der Adresse der Seite.
given-processed-sound = Der Browser hat den Ton gefiltert. Das kann leise Wörter verschlucken und Pausen verändern.

pair-title = Diesen Bildschirm für den Test benutzen?
pair-text = Er zeigt die Fragen, spricht und hört zu. Er speichert nichts.
pair-button = Diesen Bildschirm benutzen
pair-refused = Dieser Bildschirm ist nicht gekoppelt, oder sein Code ist verbraucht oder zu alt. Scannen Sie einen neuen Code.

trust-title = Diesem Gerät einmal vertrauen
trust-text = Ein Browser gibt sein Mikrofon nur einem Gerät, dem er vertraut. Dieses Zertifikat gilt nur in Ihrem lokalen Netz, und für keine Website.
trust-button = Zertifikat laden
trust-apple =
    iPad und iPhone
    Öffnen Sie diese Seite in Safari, drücken Sie „Zertifikat laden“, und erlauben Sie das Laden.
    Öffnen Sie die Einstellungen, dann „Profil geladen“. Prüfen Sie unter „Mehr Details“, ob der SHA-256 dem auf dem Gerät gleicht. Drücken Sie „Installieren“.
    Öffnen Sie in den Einstellungen Allgemein, Info, „Zertifikatsvertrauenseinstellungen“, und schalten Sie „{ $name }“ ein. Ohne diesen Schritt geht es nicht.
trust-android =
    Android
    Drücken Sie „Zertifikat laden“, und behalten Sie die Datei.
    Suchen Sie in den Einstellungen nach „CA-Zertifikat“, wählen Sie „Trotzdem installieren“ und dann voxcog.crt.
    Prüfen Sie unter „Vertrauenswürdige Anmeldedaten“, „Nutzer“, ob der SHA-256 von „{ $name }“ dem auf dem Gerät gleicht.
trust-then = Drücken Sie dann am Gerät auf Weiter, und scannen Sie den Code, der erscheint.

button-tablet = Tablet
button-first-time = Zum ersten Mal
button-new-code = Neuer Code
button-unpair = Entkoppeln
button-pause = Pause
button-go = Weiter
button-skip = Teil auslassen
button-stop = Aufhören

pairing-title = Tablet oder Telefon koppeln
pairing-intro =
    Es muss im selben Netz sein wie dieses Gerät.

    Richten Sie seine Kamera auf den Code, oder tippen Sie:
    { $address }

    Der Code gilt einmal, für { $minutes } Minuten.

    Bei einem neuen Tablet, oder wenn sein Browser warnt: „Zum ersten Mal“.
pairing-expired = Der Code ist abgelaufen.
trusting-title = Beim ersten Mal: Das Tablet muss diesem Gerät vertrauen
trusting-intro =
    Richten Sie seine Kamera auf den Code, oder tippen Sie:
    { $address }

    Folgen Sie den Schritten auf dem Tablet. Das Zertifikat heißt „{ $name }“, und sein SHA-256 ist:
    { $fingerprint }
paired-title = Ein Tablet ist gekoppelt
paired-intro = Es ist der Bildschirm der Person, bis es entkoppelt wird oder voxcog endet.

follow-title = Auf dem Tablet
follow-connected = Das Tablet ist verbunden.
follow-away = ! Das Tablet ist nicht erreichbar. Was es aufnimmt, bleibt eine halbe Minute erhalten.
follow-listening = ● Hört zu
follow-quiet = Hört nicht zu

left-declined = Keine Zustimmung, nichts gespeichert
left-stopped = Vor der ersten Antwort aufgehört, nichts gespeichert
left-title = Dieses Screening hat kein Ergebnis
left-intro =
    { "    " }{ $name }, { $at }

    { $why }

    Diese Notiz bleibt, bis sie entfernt wird oder voxcog endet.
button-remove = Notiz entfernen
