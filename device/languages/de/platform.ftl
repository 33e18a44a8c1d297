label-clock-wrong = Die Uhr geht falsch
time-check-title = Ist es bei Ihnen so spät?
time-check-intro = { $now } ({ $zone }). Vergleichen Sie mit einem Telefon oder einer Uhr.
time-check-yes = Ja
time-check-no = Nein
time-check-advice = Stellen Sie Datum, Uhrzeit und Zeitzone in den Einstellungen des Computers, und starten Sie voxcog neu. Bis dahin zählen Ihre Antworten zu Datum und Uhrzeit nie als falsch.

clock-ok = { $now }.
clock-impossible = Sie zeigt { $now }; das kann nicht stimmen. { $fix }
clock-denied = Sie zeigt { $now }, und jemand hat angegeben, dass sie falsch geht. { $fix } Bestätigen Sie sie dann in der App.
clock-backward = Sie zeigt { $now }; das liegt vor dem letzten Screening. { $fix } Bestätigen Sie sie dann in der App.
clock-unsynchronised = Sie zeigt { $now }. Dieses Gerät hat keine Uhrbatterie und ist nicht synchronisiert, daher bestätigt das Personal täglich die Zeit. { $fix }
clock-other-zone = Sie zeigt { $now }, und die Zeitzone hat sich geändert. { $fix } Bestätigen Sie sie dann in der App.
clock-unknown-zone = Sie zeigt { $now }, und niemand hat die Zeitzone bestätigt. { $fix } Bestätigen Sie sie dann in der App.
clock-fix-settings = Falls das nicht stimmt, stellen Sie Datum, Uhrzeit und Zeitzone in den Einstellungen des Computers.
clock-fix-board = Falls das nicht stimmt, führen Sie aus: sudo timedatectl set-timezone Gebiet/Stadt; sudo date -s "JJJJ-MM-TT HH:MM".
icon-problem-title = voxcog konnte nicht weitermachen
icon-problem-advice = Ihre bisherigen Ergebnisse sind sicher. Bitte zeigen Sie diese Seite der Person, die voxcog eingerichtet hat.
