### The staff's screens. A form has a title, an intro and a label for each field.

language-name = Deutsch

button-back = Zurück
button-next = Weiter
button-save = Speichern
button-quit = Beenden
button-lock = Sperren
button-unlock = Entsperren
button-forgotten = Vergessen
button-right-date = Ja, das stimmt
button-wrong-date = Nein, das ist falsch
button-start = Neue Person
button-order = Sortierung
button-settings = Optionen
button-check = Selbsttest
button-not-now = Jetzt nicht
button-begin = Screening beginnen
button-resume = Ja, fortsetzen
button-finish = Abschließen
button-discard = Verwerfen
button-test-sound = Ton abspielen
button-passphrase = Passphrase
button-review = Prüfen
button-report = PDF und HTML
button-erase = Löschen
button-erase-screening = Dieses Screening
button-erase-person = Die ganze Person
button-listen = Anhören
button-credit = Werten
button-no-credit = Streichen
button-reword = Wörter
button-exclude = Fremd
button-rule = Wert
button-undo = Storno
button-people = Personen
button-rename = Ändern
button-join = Vereinen
button-split = Trennen
button-move = Umhängen
button-keep = Behalten
button-someone-new = Jemand Neues
button-same-person = Dieselbe Person
button-recovery-key = Schlüssel

mode-title = Willkommen
mode-intro = Wo wird dieses Gerät benutzt?
mode-home = Zu Hause
mode-clinic = Praxis
mode-field = Feldstudie

passphrase-title = Passphrase für das Personal wählen
passphrase-intro = Sie verschlüsselt alles auf diesem Gerät und schützt Ergebnisse und Optionen vor den getesteten Personen. Vier Wörter ohne Zusammenhang eignen sich gut.
passphrase-passphrase = Passphrase
passphrase-again = Noch einmal

recovery-key-title = Wiederherstellungsschlüssel aufschreiben
recovery-key-intro =
    Er wird nur dieses eine Mal gezeigt. Wird die Passphrase vergessen, öffnet nur er die Ergebnisse. Bewahren Sie ihn getrennt vom Gerät auf.

        { $key }
recovery-key-last-group = Seine letzten vier Zeichen

unlock-title = voxcog ist gesperrt
unlock-intro = Bitte lassen Sie dieses Gerät vom Personal entsperren.
unlock-passphrase = Passphrase des Personals

gate-title = Für das Personal
gate-intro = Wenn Sie zum Screening hier sind, wenden Sie sich bitte an das Personal.
gate-passphrase = Passphrase des Personals

recover-title = Eine neue Passphrase
recover-intro = Geben Sie den Wiederherstellungsschlüssel ein, der bei der Einrichtung aufgeschrieben wurde.
recover-key = Schlüssel
recover-passphrase = Neue Passphrase
recover-again = Noch einmal

new-passphrase-title = Eine neue Passphrase
new-passphrase-intro = Der Wiederherstellungsschlüssel bleibt derselbe.
new-passphrase-current = Bisherige Passphrase
new-passphrase-passphrase = Neue Passphrase
new-passphrase-again = Noch einmal
new-passphrase-done = Die Passphrase ist geändert.
new-key-title = Ein neuer Wiederherstellungsschlüssel
new-key-intro = Der alte gilt nicht mehr, sobald Sie den neuen notiert haben.
new-key-current = Passphrase des Personals
new-key-done = Der Wiederherstellungsschlüssel ist geändert.

clock-title = Stimmen Datum und Uhrzeit?
clock-intro =
    { "    " }{ $now }

    Antworten zu Jahr, Monat und Uhrzeit werden mit dieser Uhr verglichen. Geht sie falsch, gelten sie als unsicher, bis Sie die Uhr gestellt haben.

retention-title = Alte Screenings stehen zum Löschen an
retention-intro = Screenings, die älter als { $days } Tage sind: { $due }. Um sie endgültig zu löschen, geben Sie das heutige Datum aus einem Kalender ein, nicht von diesem Gerät.
retention-day = Tag
retention-month = Monat (1 bis 12)
retention-year = Jahr (vier Ziffern)

waiting-title = Willkommen
waiting-intro = Das Personal startet Ihr Screening.
waiting-staff = Personal

desk-unread-first = Ergebnisse, ungelesene zuerst ({ $unread } ungelesen)
desk-worst-first = Ergebnisse, dringend zu prüfende zuerst
desk-concern-first = Ergebnisse, auffälligste zuerst
desk-search = Nach Name oder Code suchen
desk-empty = Keine Screenings.
desk-more = Mehr anzeigen
desk-paused = Unterbrochen nach { $done } von { $all } Untertests
desk-unread = ungelesen
desk-review = zu prüfen
desk-corrected = korrigiert
desk-conflicts = Unter „Personen“ zu klärende Konflikte: { $count }.

check-title = Dieses Gerät
check-working = Modelle, Ton, Uhr und Speicherplatz werden geprüft …
check-intro = { $lines }
check-ok = ✓ { $name }: { $message }
check-warn = ! Warnung, { $name }: { $message }
check-fail = ✗ Fehler, { $name }: { $message }

picker-title = Wer ist an der Reihe?
picker-search = Name oder Code eingeben
picker-known = Schon bekannt: { $name } ({ $age } Jahre)
picker-new = Jemand Neues: { $name }

person-title = Ein Screening beginnen
person-intro = { $visits } Bleiben Alter und Bildung leer, wird die Person danach gefragt.
person-first-visit = Erster Besuch.
person-returning = Frühere Besuche: { $visits }, zuletzt am { $last }. Prüfen Sie das Alter.
person-name = Name
person-code = Studiencode oder Aktennr.
person-age = Alter
person-schooling = Bildungsjahre
person-sex = Geschlecht (für UDS-3)
person-sex-unknown = –
person-sex-female = weiblich
person-sex-male = männlich
person-language = Sprache

paused-title = Sitzt diese Person am Gerät?
paused-intro =
    { "    " }{ $name }

    Ihr Screening begann am { $started }; { $done } von { $all } Untertests sind erledigt.

    Kann sie nicht weitermachen, wertet „Abschließen“ das Vorhandene aus. Der Rest gilt als nicht durchgeführt.

finish-title = Dieses Screening endgültig abschließen?
finish-intro = { $name } kann es danach nicht fortsetzen. { $done } von { $all } Untertests werden gewertet, der Rest gilt als nicht durchgeführt.

discard-title = Dieses unfertige Screening löschen?
discard-intro = Die Antworten von { $name } lassen sich nicht zurückholen.

settings-title = Optionen
settings-intro = Alles wird nur über das Headset abgespielt.
settings-speaker = Headset
settings-no-speaker = Nicht gewählt
settings-microphone = Mikrofon
settings-no-microphone = Standard des Systems
settings-language = Sprache
settings-name = Name der Einrichtung
settings-protocol = Protokoll
settings-own-protocol = Eine eigene Datei …
settings-retention-days = Löschfrist (Tage oder nie)
settings-never = nie

protocol-file-title = Ein eigenes Protokoll
protocol-file-intro = Der Pfad seiner TOML-Datei. Was es sagt, muss `voxcog export --protocol` erzeugt haben.
protocol-file-path = Datei

quit-title = voxcog beenden?
quit-intro = Bis zum nächsten Start ist kein Screening möglich.

save-report-title = Bericht speichern
save-report-intro = Eine Seite zum Drucken (PDF) und alles als HTML. Diese Dateien sind nicht verschlüsselt und bleiben, wenn eine Person gelöscht wird.
save-report-folder = Ordner
save-report-done = { $path } ist gespeichert, daneben die HTML-Fassung.

erase-title = Endgültig löschen?
erase-intro =
    { "    " }{ $name }

    Löschen Sie dieses Screening oder die Person mit allen Screenings und Aufnahmen. Beides lässt sich nicht rückgängig machen.
erase-person-title = Diese Person endgültig löschen?
erase-person-intro =
    { "    " }{ $who }

    Ihre Angaben, Screenings und Aufnahmen lassen sich nicht zurückholen. Das gilt als Widerruf, von dem andere Ablagen beim Zusammenführen erfahren.

review-title = Prüfen · { $name } · { $outcome } · unsicher: { $doubts }
review-key = Wörter wählen: Tab, dann ← → und Umschalt; oder das erste und das letzte antippen.
review-done = Erledigt: { $change }. Jetzt { $score }.
review-no-item = Dieser Zweifel gehört zu keiner einzelnen Angabe. Klären Sie ihn mit „Wörter“, „Fremd“ oder „Wert“.

reviewer-title = Wer korrigiert?
reviewer-intro = Ihr Name wird mit jeder Korrektur gespeichert, ebenso das Original.
reviewer-name = Ihr Name

reword-title = Was wurde wirklich gesagt?
reword-intro =
    Erkannt: { $heard }
    Auch möglich: { $others }

    Unverändert speichern bestätigt es, leer speichern löscht es.
reword-text = Gesagt

exclude-title = Ist das eine fremde Stimme?
exclude-intro =
    „{ $heard }“

    Es zählt dann für keinen Wert, keine Zeit und kein Merkmal.

ruling-title = Wert festlegen: { $title }
ruling-intro = Ihr eigener Wert, von 0 bis { $most } ({ $unit }), ersetzt den der Maschine.
ruling-score = Wert
ruling-reason = Oder warum es keinen gibt

unit-units = Inhalte
unit-animals = Tiere
unit-correct = richtig
unit-errors = Fehler
unit-missed = verfehlt
unit-seconds = Sekunden
unit-words = Wörter
unit-points = Punkte
unit-percent = Prozent
unit-digits = Ziffern

problem-short-passphrase = Eine Passphrase braucht mindestens { $least } Zeichen.
problem-passphrases-differ = Die beiden Passphrasen sind verschieden. Geben Sie beide neu ein.
problem-wrong-passphrase = Das ist nicht die Passphrase.
problem-wrong-recovery-key = Das ist nicht der Wiederherstellungsschlüssel dieses Geräts.
problem-last-group = So endet der Schlüssel nicht. Prüfen Sie, was Sie notiert haben.
problem-no-name = Geben Sie einen Namen oder Code mit höchstens { $most } Zeichen an.
problem-code-taken = Dieser Code ist vergeben. Gehen Sie zurück und wählen Sie die Person, oder nehmen Sie einen anderen.
problem-withdrawn = Die Person mit diesem Code hat widerrufen und wurde gelöscht. Nehmen Sie einen neuen Code.
problem-age = Das Alter ist eine ganze Zahl von { $least } bis { $most }.
problem-schooling = Bildungsjahre sind eine ganze Zahl von { $least } bis { $most }.
problem-schooling-for-age = { $years } Bildungsjahre passen nicht zum Alter { $age }. Bitte beides prüfen.
problem-listen-no-headset = Wählen Sie zuerst unter „Optionen“ ein Headset, damit die Stimme nicht im Raum zu hören ist.
problem-retention = Tage sind eine ganze Zahl von { $least } bis { $most } oder „nie“.
problem-no-headset = Wählen Sie das Headset, damit nichts im Raum abgespielt wird.
problem-no-folder = Geben Sie einen Ordner an.
problem-no-audio = Es gibt keine Aufnahme. Sie wird nur mit Einwilligung gespeichert.
problem-no-words = Wählen Sie zuerst die Wörter im Transkript.
problem-no-reviewer = Geben Sie Ihren Namen oder Ihr Kürzel an.
problem-score = Der Wert geht von 0 bis { $most } und ist ganzzahlig, außer bei Sekunden.
problem-other-date = Das ist nicht das Datum dieses Geräts, daher wurde nichts gelöscht. Prüfen Sie Datum und Uhr.
problem-nothing-to-undo = Diese Antwort wurde nicht korrigiert.
problem-who = Wählen Sie aus der Liste: jemanden, der schon hier war, oder jemand Neues.
problem-nobody-marked = Markieren Sie zuerst eine Person in der Liste.
problem-no-withdrawal = Kein Widerruf betrifft diese Person.
problem-no-result = Diese Person hat kein abgeschlossenes Screening.

undo-title = Korrektur zurücknehmen: { $title }
undo-intro = Sie bleibt in der Liste der Korrekturen, zählt aber nicht mehr.
undo-correction = Korrektur

people-title = Personen
people-done = Erledigt.
people-screening = { $visit }: { $started }, Alter { $age }, { $outcome }
people-shared-code = ! Code doppelt. Zwei Personen: eine ändern. Sonst vereinen.
people-sure = ! Hat auf einem anderen Gerät widerrufen. Bitte löschen.
people-likely = ! Jemand mit diesem Code hat widerrufen. Löschen oder behalten.
people-unlikely = ! Jemand mit diesem Code und anderen Angaben hat widerrufen. Behalten oder löschen.
people-possible = ! Jemand mit gleichem oder früher gleichem Code hat widerrufen. Löschen oder behalten.

rename-title = Name und Code
rename-intro = { $who }
rename-name = Name
rename-code = Studiencode oder Aktennummer

join-pick = Wer ist dieselbe Person wie { $who }?
join-title = Ist das dieselbe Person?
join-intro =
    { "    " }{ $who }
    { "    " }{ $other }

    Name und Code des ersten Eintrags bleiben, und es gibt einen gemeinsamen Verlauf.

split-title = Ein Screening einer neuen Person
split-intro = Es wird von { $who } getrennt. Weitere lassen sich danach umhängen.
split-screening = Screening
split-name = Ihr Name
split-code = Ihr Code oder ihre Aktennummer

move-pick = Wem gehört ein Screening von { $who } wirklich?
move-title = Ein Screening umhängen
move-intro =
    Von { $who }
    zu { $other }.

    Passen Alter, Schulbildung oder Geschlecht nicht, wird es mit den eigenen Angaben neu bewertet.
move-screening = Screening

keep-title = Hat jemand anderes widerrufen?
keep-intro = { $who } bleibt dann gespeichert, hier und überall, wo diese Daten übernommen werden.

unlike-title = Ist das wirklich dieselbe Person?
unlike-intro =
    Gewählt ist { $who }, eingegeben wurde { $why }.

    Jemand Neues erhält einen eigenen Eintrag.
unlike-code = ein anderer Code
unlike-name = ein anderer Name
unlike-sex = ein anderes Geschlecht
unlike-age = ein unpassendes Alter
unlike-schooling = eine andere Schulbildung
unit-intrusions = Intrusionen
