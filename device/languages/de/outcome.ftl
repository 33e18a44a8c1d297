### What a result says. Probabilities and the likely cause are for staff only, and never appear here.

caution-screening = Dies ist ein Suchtest, keine Diagnose.
caution-may-miss = Ein Suchtest kann frühe Probleme übersehen. Wer sich Sorgen macht, hat Grund genug für einen Arztbesuch.
caution-emergency = Plötzliche Verwirrtheit oder plötzliche Schwierigkeiten beim Sprechen sind ein Notfall.
caution-unvalidated = Diese umformulierte, maschinell durchgeführte Kombination von Tests ist nicht klinisch validiert.

headline-no-concern-found = Nichts Auffälliges gefunden
headline-worth-a-follow-up = Nachkontrolle empfohlen
headline-see-a-clinician = Bitte ärztlich abklären lassen
headline-could-not-tell = Keine Aussage möglich
headline-at-least = Mindestens: { $headline }

next-step-no-concern-found = Im Moment ist nichts zu tun. Wiederholen Sie den Test in einem Jahr, oder früher, wenn Sie eine Veränderung bemerken.
next-step-worth-a-follow-up = Besprechen Sie das Ergebnis in den nächsten Wochen mit Ihrer Ärztin oder Ihrem Arzt. Auch Schlaf, Stimmung, Gehör und Medikamente können es beeinflussen.
next-step-see-a-clinician = Lassen Sie sich bald gründlich ärztlich untersuchen und nehmen Sie dieses Ergebnis mit. Es gibt viele mögliche Ursachen, und manche sind behandelbar.
next-step-could-not-tell = Bitten Sie in Ihrer Arztpraxis um einen persönlich durchgeführten Test.
next-step-sudden-onset = Eine plötzliche Veränderung muss heute abgeklärt werden. Rufen Sie jetzt einen Arzt oder den Bereitschaftsdienst an.
next-step-mood = Sprechen Sie auch die gedrückte Stimmung an: Sie lässt sich behandeln.
next-step-mood-alone = Sprechen Sie in den nächsten Wochen mit einem Arzt über die gedrückte Stimmung: Sie lässt sich behandeln. Wiederholen Sie das Screening in einem Jahr oder früher, wenn Sie eine Veränderung bemerken.

status-ok = ausgewertet
status-needs-review = bitte prüfen
status-no-response = keine Antwort
status-could-not-hear = konnte nicht hören
status-could-not-see = konnte nicht sehen
status-equipment-fault = Gerätefehler
status-too-noisy = zu laut
status-declined = abgelehnt
status-not-given = nicht durchgeführt

basis-no-rule = Für diesen Ablauf gibt es keine veröffentlichte Regel, und kein Klassifikator dieser Einrichtung lieferte ein Ergebnis. Er kann daher keine Entwarnung geben.
basis-classifier-clear = Der Klassifikator dieser Einrichtung lag unter seiner Schwelle.
basis-classifier = { $title }: Der Klassifikator dieser Einrichtung lag über seiner Schwelle.
basis-estimated-total = Die Bilder- und Aufmerksamkeitsaufgaben lagen zusammen über der Schwelle dieser Einrichtung.
basis-undecided = Je nach den fehlenden oder unsicheren Antworten liegt das Ergebnis zwischen „{ $best }“ und „{ $worst }“: { $titles }.
basis-review = Das Personal kann die unsicheren Antworten prüfen; das klärt es vielleicht.
basis-no-norm = { $title }: { $score }. Es galt nur unsere eigene Untergrenze ({ $reason }).
basis-wrong-year = { $title }: Das Jahr wurde nicht gewusst. { basis-floor }
basis-few-animals = { $title }: { $score }, also 7 oder weniger. { basis-floor }
basis-little-recalled = { $title }: { $score } von { $most } Inhalten, also höchstens ein Siebtel. { basis-floor }
basis-story-lost = { $title }: Mehr als die Hälfte des zuerst Nacherzählten ging verloren. { basis-floor }
basis-not-recognised = { $title }: { $score } von { $most } wurden nicht wiedererkannt, also mindestens die Hälfte. { basis-floor }
basis-unfinished = { $title }: Die Aufgabe konnte nicht beendet werden. { basis-floor }
basis-nothing-recalled = { $title }: Von der Geschichte wurde nichts erinnert.
basis-floor = Diese Untergrenze ist unsere eigene, keine veröffentlichte.
basis-combined = Ein Gedächtnisbefund zusammen mit einem Befund anderer Art oder mit 5 Short-Blessed-Punkten gehört ärztlich abgeklärt.
basis-undecided-no-rule = Fehlende oder unsichere Antworten könnten zu „{ $worst }“ führen: { $titles }.
basis-helped = Vielleicht hat jemand anderes geantwortet; daher ist keine Entwarnung möglich: { $titles }.
basis-not-scored = Ohne Wert blieb: { $titles }.
basis-classifier-withheld = Der Klassifikator dieser Einrichtung lieferte kein Ergebnis und zählte nicht: { $titles }.
basis-not-counted = Nicht in das Ergebnis ging ein: { $titles }.
basis-blessed = Die sechs Fragen des Short Blessed Test: { $total } von 28 Fehlerpunkten (0 bis 4 ist normal, 5 bis 9 fraglich, ab 10 beeinträchtigt).
basis-within-norm = { $title }: nicht auffällig niedrig für dieses Alter und diese Schulbildung.
basis-below-norm = { $title }: unter der Grenze für dieses Alter und diese Schulbildung, die { $count } von 100 Gesunden unterschreiten.
basis-borrowed = Die Norm der Wortliste ist entliehen: Sie entstand mit anderen Wörtern, die ein Mensch vorgab.
basis-few-words = { $title }: { $score } von { $most } Wörtern, also eines oder keines. { basis-floor }
basis-relative = Eine nahestehende Person berichtet von einem Nachlassen im Alltag.
basis-sudden-onset = Das Gedächtnis soll plötzlich schlechter geworden sein, daher gibt es keine Entwarnung.
basis-low-mood = Es wurde gedrückte Stimmung angegeben. Sie kann Werte senken und ändert das Ergebnis nicht.
basis-other-language = Der Test war nicht in der Muttersprache, was Werte senken kann.
basis-poor-hearing = Die Hörgeräte wurden nicht getragen, was Werte senken kann.

warning-simulated = SIMULIERT: Dies ist eine Vorführung, kein echter Test.
warning-clock = Die Uhr wurde nicht bestätigt. Ein abweichendes Datum oder eine abweichende Uhrzeit gilt daher als unsicher, nicht als falsch.
warning-hearing = Die Hörprobe ist nicht gelungen; rein gesprochene Aufgaben zählen nicht gegen die Person.
warning-sight = Die Sehprobe ist nicht gelungen; rein gezeigte Aufgaben zählen nicht gegen die Person.
warning-status = { $text }: { $titles }.
warning-note = { $titles }: { $text }
warning-reference = { $titles }: mit den langsameren Modellen voller Genauigkeit ausgewertet ({ $text }).
warning-mended = { $titles }: Die langsameren Modelle voller Genauigkeit haben eine Stelle erneut gehört ({ $text }).

change-fallen = { $title }: verlässlich gesunken, von { $earlier } { $when } auf { $now }.
change-uncertain = { $title }: jetzt { $now }, { $when } { $earlier }. Vielleicht gesunken: Ein Verlust ab { $fall } ist verlässlich.
change-steady = { $title }: jetzt { $now }, { $when } { $earlier }. Das ist kein verlässlicher Rückgang.
change-on = am { $day }
change-earlier = bei einem früheren Besuch

derived-words = Wortliste, Lernen und Abruf zusammen
derived-learning = Wortliste, alle Lerndurchgänge
derived-savings = Wortliste, vom letzten Durchgang behalten
derived-intrusions = Wortliste, nicht gelernte Wörter
derived-letters = Wörter mit F und L zusammen
