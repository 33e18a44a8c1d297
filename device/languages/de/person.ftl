### What the person sees and hears.

## A card's text is spoken, so a new wording needs `voxcog export` again.
## A terminal draws its headline in block letters: at most two lines of about 14 characters. Its other attributes are
## its buttons, and the space bar presses the first. $by is "hand" for a finger or a mouse, and otherwise "space".

card-home = { $by ->
        [hand] Ein kurzer gesprochener Test für Gedächtnis und Denken. Wählen Sie Starten, um zu beginnen.
       *[space] Zum Beginnen drücken Sie die Leertaste, oder tippen Sie auf Starten.
    }
    .headline = Test fürs Gedächtnis
    .start = Starten
    .results = Ergebnisse
    .erase = Alles löschen
    .quit = Beenden
card-consent = Dies ist ein kurzer Test für Gedächtnis und Denken. Er ist keine Diagnose. Das Gerät hört Ihre Antworten und speichert sie. Nichts geht ins Internet. Sie können jederzeit aufhören. { $by ->
        [hand] Stimmen Sie zu?
       *[space] Wenn Sie zustimmen, drücken Sie die Leertaste oder den großen Knopf.
    }
    .headline = Guten Tag
    .yes = Ich stimme zu
    .no = Nein, danke
card-consent-staff = Dies ist ein kurzer Test für Gedächtnis und Denken. Er ist keine Diagnose. Das Gerät hört Ihre Antworten und speichert sie für das Personal. Nichts geht ins Internet. Sie können jederzeit aufhören. { $by ->
        [hand] Stimmen Sie zu?
       *[space] Wenn Sie zustimmen, drücken Sie die Leertaste oder den großen Knopf.
    }
    .headline = Guten Tag
    .yes = Ich stimme zu
    .no = Nein, danke
card-keep-audio = { $by ->
        [hand] Dürfen wir die Aufnahme Ihrer Stimme behalten, um die Auswertung zu prüfen?
       *[space] Dürfen wir die Aufnahme Ihrer Stimme behalten, um die Auswertung zu prüfen? Tippen Sie auf Ihre Antwort, oder drücken Sie die Leertaste, wenn sie markiert ist.
    }
    .headline = Ton behalten?
    .no = Nein, nicht behalten
    .yes = Ja, behalten
card-prepare = Nehmen Sie Brille und Hörgerät, wenn Sie welche haben. Wenn Sie mich nicht gut hören, stellen Sie den Ton lauter. Legen Sie Uhren, Kalender und Stifte weg. { $by ->
        [hand] Drücken Sie dann den Knopf.
       *[space] Drücken Sie dann die Leertaste.
    }
    .headline = Vorab
    .go = Ich bin bereit
card-room = Bitte seien Sie einen Moment still.
    .headline = Bitte Ruhe
card-noisy = Es ist hier zu laut. Bitte sorgen Sie für Ruhe, und versuchen Sie es noch einmal.
    .headline = Zu laut hier
    .go = Noch einmal
card-voice = Wir üben kurz. Nennen Sie nach dem Ton die Tage der Woche. { $by ->
        [hand] Drücken Sie dann den Knopf.
       *[space] Drücken Sie dann die Leertaste.
    }
    .headline = Übung
card-louder = Ich konnte Sie nicht gut hören. Bitte kommen Sie näher ans Mikrofon, und sprechen Sie lauter.
    .headline = Bitte lauter
    .go = Noch einmal
card-unclear = Der Ton war nicht klar. Das liegt nicht an Ihnen. Wir versuchen es noch einmal.
    .headline = Noch einmal
    .go = Noch einmal
card-age = { $by ->
        [hand] Wie alt sind Sie?
       *[space] Wie alt sind Sie? Tippen Sie auf Ihre Antwort, oder drücken Sie die Leertaste, wenn sie markiert ist.
    }
    .headline = Ihr Alter
card-schooling = Wie viele Jahre haben Sie insgesamt mit Schule, Ausbildung und Studium verbracht?
    .headline = Jahre Schule
card-exactly = Und wie viele Jahre genau?
    .headline = Genau?
card-confirm = Stimmt das?
    .headline = Stimmt das?
    .yes = Ja
    .no = Nein, ändern
card-sex = Sind Sie eine Frau oder ein Mann?
    .headline = Sie sind
    .female = Eine Frau
    .male = Ein Mann
    .skip = Keine Angabe
card-ready = { $by ->
        [hand] Drücken Sie den Knopf, wenn Sie bereit sind.
       *[space] Drücken Sie die Leertaste, wenn Sie bereit sind.
    }
    .headline = Bereit?
    .go = Ich bin bereit
card-rest = Jetzt kommt eine kurze Pause. Bitte bleiben Sie hier. Ich sage Ihnen, wenn es weitergeht.
    .headline = Kurze Pause
card-learn = Sehen Sie sich die Bilder noch einmal an, und merken Sie sich die Bilder.
    .headline = Noch einmal ansehen
card-paused = Wir machen eine Pause. Ihre bisherigen Antworten sind gespeichert.
    .headline = Pause
    .go = Weiter
    .skip = Teil auslassen
    .stop = Für jetzt aufhören
card-paused-early = Wir machen eine Pause. Die Fragen haben noch nicht begonnen.
    .headline = Pause
    .go = Weiter
    .skip = Teil auslassen
    .stop = Für jetzt aufhören
card-same-person = Sind Sie die Person, die diesen Test begonnen hat?
    .headline = Noch Sie?
    .no = Nein, jemand anderes
    .yes = Ja, das bin ich
card-cut-off = Wir wurden unterbrochen. Das liegt nicht an Ihnen. Wir machen diesen Teil noch einmal.
    .headline = Unterbrochen
    .go = Weiter
    .skip = Teil auslassen
    .stop = Für jetzt aufhören
card-problem = Der Test ist gerade leider nicht möglich. Das liegt nicht an Ihnen. Bitte holen Sie Hilfe.
    .headline = Ein Problem
    .go = OK
card-name = Wie ist Ihr Vorname? So bleiben Ihre Ergebnisse von denen anderer getrennt.
    .headline = Ihr Name
    .go = Weiter
card-whose = Wessen Ergebnisse möchten Sie sehen?
    .headline = Wessen Ergebnisse?
card-afresh = Die Antworten des nicht beendeten Tests werden gelöscht. Neu beginnen?
    .headline = Neu beginnen?
    .no = Nein, behalten
    .yes = Ja, löschen
card-quit = Möchten Sie den Gedächtnistest schließen?
    .headline = Schließen?
    .no = Nein, bleiben
    .yes = Ja, schließen
card-who = { $by ->
        [hand] Um wen geht es?
       *[space] Um wen geht es? Tippen Sie auf Ihre Antwort, oder drücken Sie die Leertaste, wenn sie markiert ist.
    }
    .headline = Wer ist da?
card-unfinished = Ihr letzter Test wurde nicht beendet. Sollen wir ihn fortsetzen?
    .headline = Nicht beendet
    .yes = Ja, fortsetzen
    .no = Nein, neu beginnen
card-microphone-fault = Das Mikrofon funktioniert nicht. Das liegt nicht an Ihnen. Bitte prüfen Sie es, oder holen Sie Hilfe.
    .headline = Mikrofon gestört
    .go = Noch einmal
    .skip = Teil auslassen
    .stop = Für jetzt aufhören
card-speaker-fault = Der Ton funktioniert nicht.
    .headline = Kein Ton
    .go = Noch einmal
    .stop = Für jetzt aufhören
card-thanks = Das war alles. Vielen Dank. Bitte sagen Sie dem Personal, dass Sie fertig sind.
    .headline = Vielen Dank
    .go = Beenden
card-no-concern-found = Vielen Dank. Dieser Test hat heute nichts Auffälliges gefunden. Wiederholen Sie ihn in einem Jahr, oder früher, wenn Sie eine Veränderung bemerken.
    .headline = Nichts Auffälliges
card-worth-a-follow-up = Vielen Dank. Einige Antworten sollten Sie in den nächsten Wochen in Ihrer Arztpraxis besprechen. Dafür kann es viele Gründe geben.
    .headline = Bitte nachprüfen
card-see-a-clinician = Vielen Dank. Mehrere Teile fielen Ihnen heute schwer. Bitte gehen Sie bald zum Arzt. Es kann viele Gründe geben, und manche lassen sich behandeln.
    .headline = Bitte zum Arzt gehen
card-could-not-tell = Vielen Dank. Das Gerät kann heute keine Aussage machen. Das sagt nichts über Ihr Gedächtnis. Ihre Arztpraxis kann Sie persönlich testen.
    .headline = Keine Aussage möglich
card-why-clear = Ihre Antworten lagen im üblichen Bereich.
card-why-questions = Bei den kurzen Fragen, etwa nach Datum und Adresse, gab es mehr Fehler als üblich.
card-why-memory = Sich an eben Gehörtes oder Gesehenes zu erinnern, fiel schwerer als üblich.
card-why-orientation = Das Datum fiel Ihnen nicht ein.
card-why-attention = Aufgaben, die Konzentration oder schnelle Wortfindung brauchen, fielen schwerer als üblich.
card-why-report = Ihre Begleitung hat Veränderungen im Alltag bemerkt.
card-why-decline = Sie haben weniger erreicht als bei einem früheren Test.
card-why-sudden-onset = Sie sagten, die Veränderung sei plötzlich gekommen.
card-why-unclear = Manche Antworten fehlten, oder ich konnte sie nicht verstehen.
card-why-helped = Vielleicht habe ich jemand anderen antworten hören.
card-why-incomplete = Diese Aufgaben allein können keine Entwarnung geben.
card-why-hearing = Das Gehör kann manche Aufgaben erschwert haben.
card-why-sight = Das Sehen kann manche Aufgaben erschwert haben.
card-why-other-language = Der Test war nicht in Ihrer Muttersprache. Das macht ihn schwerer.
card-trend-steady = Ihre Werte sind seit Ihren früheren Tests nicht gesunken. Kleine Schwankungen sind normal.
card-trend-fallen = Ein Wert ist stärker gesunken, als es übliche Schwankungen erklären. Bitte zeigen Sie das in Ihrer Arztpraxis.
card-trend-unsure = Ein Wert ist vielleicht gesunken, aber manche Antworten waren unklar.
card-trend-unlike = Dieser Test lässt sich nicht mit Ihren früheren vergleichen.
card-limits = Dies ist keine Diagnose. Der Test ist nicht klinisch validiert und kann frühe Probleme übersehen. Wenn Sie sich Sorgen machen, ist das Grund genug für einen Arztbesuch. Plötzliche Verwirrtheit oder Sprachstörungen sind ein Notfall.
    .headline = Gut zu wissen
card-doctor-page = Hier ist eine Seite zum Ausdrucken für Ihre Arztpraxis.
    .headline = Für die Praxis
    .back = Zurück zum Ergebnis
card-erase = Das löscht alle Ergebnisse und Aufnahmen auf diesem Gerät. Es lässt sich nicht rückgängig machen.
    .headline = Alles löschen?
    .no = Nein, alles behalten
    .yes = Ja, alles löschen
card-relative = Ist jemand bei Ihnen?
    .headline = Begleitung dabei?
    .no = Nein
    .yes = Ja, sie antwortet
card-sudden-onset = Danke. Sie sagten, Ihr Gedächtnis sei plötzlich schlechter geworden. Bitte rufen Sie noch heute Ihren Arzt oder den Bereitschaftsdienst an.
    .headline = Bitte heute zum Arzt
card-low-mood = Sie sagten, Ihre Stimmung sei gedrückt. Bitte sagen Sie das Ihrem Arzt. Es kann das Gedächtnis beeinträchtigen und lässt sich behandeln.
    .headline = Ihre Stimmung

## Shown, never spoken.

label-pause = Pause
label-again = Wiederholen
label-space-bar = Leertaste
label-listen = Zuhören
label-speak = Jetzt sprechen
label-stop =
    Stopp.
    Vielen Dank.
label-finished = Ich bin fertig
label-next-page = Nächste Seite (dies ist { $page } von { $count })
label-progress = Teil { $position } von { $count }
label-take-your-time = Lassen Sie sich Zeit. { $by ->
        [hand] Drücken Sie den Knopf, wenn Sie fertig sind.
       *[space] Drücken Sie die Leertaste, wenn Sie fertig sind.
    }
label-speak-first = Antworten Sie zuerst. Sie dürfen auch sagen: Ich weiß es nicht.
label-keep-going = Machen Sie weiter, bis Sie den Ton hören.
label-working = Einen Moment, bitte
label-minutes-left = { $minutes } Min.
label-skip = Offen
label-age = Alter { $years }
label-schooling = Schule { $years }
label-helper = Für Helfer
label-back = Zurück
label-pause-ends = Nach fünf Minuten schließt sich diese Seite. Sie können den Test später beenden.
label-read-aloud = Lesen Sie dieses Wort vor.
label-was-it-there = War dieses Wort auf der Liste? Sagen Sie ja oder nein.
label-first-name = Vorname
label-name-taken = Diesen Namen hat hier schon jemand. Bitte ergänzen Sie einen Buchstaben oder eine Zahl.
label-unfinished = { $names }: Ihr Test ist nicht beendet. Wählen Sie Starten, um ihn fortzusetzen.
label-no-voice = Dieses Gerät kann noch nicht Deutsch sprechen.
label-result-of = { $name }, { $day }
label-day = { $day }. { $month } { $year }
label-months = Januar Februar März April Mai Juni Juli August September Oktober November Dezember
label-why = Warum
label-trend = Im Vergleich zu früher
label-trend-animals = Tiere in einer Minute
label-trend-words-learning = Gelernte Wörter, von 30
label-trend-words-delayed = Später erinnerte Wörter, von 10
label-trend-steady = Kein echter Rückgang.
label-trend-fallen = Weniger als früher.
label-trend-unsure = Vielleicht weniger als früher.
label-at-least = Manche Antworten waren unklar. Es kann also mehr dahinterstecken.
label-done = Fertig
label-doctor-page = Seite für die Praxis
label-open = Öffnen und drucken
label-saved-at = Sie ist gespeichert als { $path }
label-person = Person { $number }
label-someone-new = Jemand Neues
label-recordings = Aufnahmen von einem anderen Gerät lassen sich so auswerten: voxcog screen --from ORDNER
label-ok = OK
label-erased = Alles gelöscht
label-no-results = Noch keine Ergebnisse
label-simulated = Simuliert
label-question = Eine Frage
label-question-of = { $number } von { $count }
