### Notes, reasons and errors, which are stored as these codes.

verbatim = { $text }
joined = { $parts }
named = { $name }: { $cause }

## Notes on items

note-among-many-guesses = unter vielen Versuchen
note-aside = Nebenbemerkung
note-borderline = Grenzfall
note-denied = verneint
note-false-alarm = fälschlich erkannt
note-heard-as = verstanden als { $word }
note-intrusion = Intrusion
note-last-year = das Vorjahr
note-misplaced = an falscher Stelle
note-missed = verfehlt
note-misspelt = anders geschrieben
note-name-may-be-misheard = Name vielleicht falsch verstanden
note-negation-left-out = Verneinung ausgelassen
note-not-in-the-lexicon = nicht im Lexikon
note-omitted = ausgelassen
note-one-of-several = eine von mehreren Angaben
note-recalled = erinnert
note-repeat = Wiederholung
note-reviewed = geprüft
note-roles-reversed = Rollen vertauscht
note-said-of-someone-else = über jemand anderen gesagt
note-sounds-alike = klingt ähnlich
note-taken-back = zurückgenommen
note-the-opposite = das Gegenteil
note-too-late = zu spät
note-wrong = falsch
note-wrong-detail = falsche Einzelheit
note-read-out = vorgelesen, nicht erinnert
note-no-answer = keine Antwort
note-a-name = ein Name

## A score's details

detail-answer = Antwort
detail-clusters = Cluster
detail-correct = richtig
detail-errors = Fehler
detail-false-alarms = fälschlich erkannt
detail-finished = beendet
detail-intrusions = Intrusionen
detail-mean-cluster-size = mittlere Clustergröße
detail-per-15-s = je 15 s
detail-repeats = Wiederholungen
detail-switches = Wechsel
detail-verbatim = wörtlich
detail-verbatim-most = wörtlich höchstens
detail-verbatim-words = wörtlich genannt
detail-words = Wörter
detail-hits = Treffer
marker = { $name ->
    [informativeness] Informationsgehalt
    [word_count] Wörter
    [word_length] Wortlänge
    [word_frequency] Worthäufigkeit
    [word_variety] Wortvielfalt
    [content_word_rate] Inhaltswörter
    [negation_rate] Verneinungen
    [repetition_rate] Wiederholte Wortpaare
    [sentence_count] Sätze
    [sentence_length] Satzlänge
    [speech_rate] Sprechtempo
    [articulation_rate] Artikulationstempo
    [pause_per_word_s] Pause zwischen Wörtern
    [pause_mean_s] Mittlere Pause
    [pause_longest_s] Längste Pause
    [pause_rate] Pausen
    [syntax_frequency] Häufigkeit des Satzbaus
    [f0_mean_hz] Mittlere Tonhöhe
    [f0_sd_hz] Streuung der Tonhöhe
    [hnr_db] Harmonizität
   *[other] { $label }
}

## Why a stretch is doubtful

doubt-another-voice = eine andere Stimme
doubt-dropout = ein Tonaussetzer
doubt-examiner = klingt nach der Testleitung
doubt-looped = die Erkennung wiederholte sich
doubt-more-syllables = es gab mehr Silben als Wörter
doubt-no-words = Gesprochenes ergab keine Wörter
doubt-one-path = nur ein Weg hörte hier Wörter
doubt-short-sound = ein kurzes Geräusch
doubt-unclear-sound = ein Laut war nicht zu verstehen
doubt-unsure-word = „{ $word }“ vielleicht falsch verstanden
doubt-not-made-out = in der Abschrift als unverständlich vermerkt

## Why the reference path ran

reference-asked = --reference wurde angegeben
reference-close-call = die Wahrscheinlichkeit lag im Fehlerbereich des schnellen Modells um die Schwelle
reference-doubt = das Ergebnis hängt von einer unsicheren Angabe ab
reference-noise = eine gestörte Antwort zählt gegen die Person
reference-rounding = Rundung im Informationsgehalt hätte die Entscheidung ändern können
reference-unmeasured = der destillierte Encoder wurde in dieser Sprache nicht geprüft
reference-unusable = das schnelle Modell ist unbrauchbar: { $cause }

## Why there is no probability or estimate

withheld-age = niemand in der Kohorte war annähernd in diesem Alter
withheld-delay = trainiert mit Abruf nach { $trained } min, dieser war nach { $given } min
withheld-embedder = mit dem Satzmodell { $name } trainiert
withheld-encoder = mit einem anderen Encoder trainiert. Führen Sie `voxcog train` erneut aus
withheld-longer = die Antwort ist viel länger als alle in der Kohorte
withheld-marker-missing = das Merkmal „{ $marker }“ wird gebraucht und ließ sich nicht berechnen
withheld-marker-range = das Merkmal „{ $marker }“ ({ $value }) liegt weit außerhalb des Bereichs der Kohorte
withheld-misheard = zu viele Wörter wurden vielleicht falsch verstanden
withheld-no-impairment = nur an beeinträchtigten Personen trainiert, und kein Klassifikator fand eine Beeinträchtigung
withheld-no-words = es wurden keine Wörter gehört
withheld-other-picture = mit einem anderen Bild trainiert
withheld-other-story = mit einer anderen Geschichte trainiert
withheld-shorter = die Antwort ist viel kürzer als alle in der Kohorte
withheld-unusual-words = nur { $percent } % der Wörter waren in der Kohorte üblich
model-replaced = Das Modell, das diese Wahrscheinlichkeit lieferte, ist nicht mehr im Modellpaket.

## The noise check's advice

advice-good-sound = Der Ton ist gut.
advice-quiet-room = Niemand spricht, und der Raum ist ruhig genug.
advice-no-signal = Das Mikrofon liefert keinen Ton. Ist es angeschlossen und eingeschaltet?
advice-too-quiet = Der Ton ist sehr leise. Kommen Sie näher ans Mikrofon oder stellen Sie es lauter.
advice-clipping = Der Ton ist verzerrt. Halten Sie mehr Abstand zum Mikrofon oder stellen Sie es leiser.
advice-dropouts = Der Ton setzt immer wieder aus. Prüfen Sie das Kabel oder die Verbindung des Mikrofons.
advice-steady-noise = Vielleicht läuft in der Nähe ein Gerät. Bitte ausschalten oder den Raum wechseln.
advice-changing-noise = Geräusche übertönen die Stimme. Warten Sie auf Ruhe oder wechseln Sie den Raum.
advice-other-voices = Vielleicht spricht jemand mit. Bitte den Fernseher ausschalten und um Ruhe bitten.

## What bears on one answer

given-in-pages = Auf { $count } Seiten gezeigt.
given-repeated = Die Anweisung wurde wiederholt.
given-started-again = Nach einer Pause oder Störung neu begonnen.
given-abandoned = Unterbrochen; es war keine andere Form mehr übrig.
given-restarted = Unterbrochen und mit einer anderen Form neu begonnen.
given-retaken = Erneut gefragt, weil der erste Versuch nicht auswertbar war.
given-by-voice = Wörter, die vorgesprochen und nicht gelesen wurden: { $count }.
handicap-overdue = Wegen einer Pause kam die Abfrage zu spät; Fehler darin sind unsicher.
handicap-not-learnt = Nichts belegt, dass der Inhalt aufgenommen wurde; Fehler darin sind unsicher.
handicap-not-understood = Nichts belegt, dass die Aufgabe gesehen, gelesen und verstanden wurde; dass sie offen blieb, ist daher unsicher.
handicap-slowed = Die Art der Anzeige hat Zeit gekostet; eine lange Zeit ist daher unsicher.
handicap-practised = Ein früherer Versuch von { $seconds } s diente als Übung; was diese Zeit ausmachen kann, ist unsicher.
handicap-garbled = Vieles war schwer zu verstehen; Fehler darin sind unsicher.
handicap-other-form = Die Antwort gehört vielleicht zu einer anderen Geschichte oder Form. Geben Sie die richtige mit --protocol und --form an.
handicap-other-language = Einige Antworten scheinen in einer anderen Sprache zu sein. Geben Sie sie mit --language an.
handicap-failed-practice = Die Übung misslang. Vielleicht wurde dies nicht gut gehört oder gesehen, daher sind die Fehler zweifelhaft.
recording-cut = Die Aufnahme beginnt oder endet mitten im Sprechen; was fehlt, ist unsicher.
recording-short = Die Aufnahme umfasst { $seconds } s von { $limit } s der Aufgabe; was fehlt, ist unsicher.
recording-misfiled = Das klingt nach der Antwort auf „{ $title }“ und wird nicht gewertet. Prüfen Sie den Dateinamen.
recording-copy = Das ist dieselbe Aufnahme wie bei „{ $title }“; sie wird nicht gewertet. Prüfen Sie die Dateien.
recording-examiner = Ein Teil klingt nach der Testleitung. Schließen Sie ihn beim Prüfen aus.
recording-word-for-word = Das ist die Geschichte Wort für Wort. Prüfen Sie, ob hier die Testleitung vorliest.
recording-pauses-cut = Die Sprachaktivierung hat wohl die Pausen entfernt; sie wurden nicht gemessen. Schalten Sie diese Einstellung aus.
recording-twin = Dieselbe Aufnahme liegt auch unter einem anderen Namen vor. Prüfen Sie, wem sie gehört.
recording-long = Die Aufnahme ist viel länger als die Zeitgrenze und enthält vielleicht weitere Aufgaben.
review-overruled = { $by } hat diesen Wert gesetzt; er gilt, bis das zurückgenommen wird. Wörter und Angaben ergeben { $score }.
review-conflict = Die Antwort wurde auf zwei Geräten korrigiert. Prüfen Sie die zusammengeführte Antwort.
review-unfit = Eine Korrektur passt nicht mehr zu den Wörtern und blieb unberücksichtigt.

## Files

file-empty = Die Datei ist leer.
file-not-audio = Dies ist keine Tonaufnahme in einem Format, das voxcog lesen kann.
file-cut-off = Die Aufnahme ist abgeschnitten oder beschädigt: { $sign }. Kopieren Sie sie erneut vom Aufnahmegerät.
file-lacks-bytes = die Datei ist kürzer als angegeben
file-lacks-header = ihr Kopf oder Index ist unvollständig oder nennt keine Tonspur
file-undecodable = nach { $seconds } s ist sie nicht mehr lesbar
file-lacks-time = sie enthält { $seconds } s von angegebenen { $stated } s
file-ends-in-frame = sie endet mitten in einem Block

## The bundle

bundle-missing = In { $folder } liegt kein Modellpaket. Führen Sie `voxcog export` oder `voxcog bundle install DATEI` aus, oder geben Sie mit --bundle eine Kopie an.
bundle-lacks-part = Im Modellpaket in { $folder } fehlt { $name }. Führen Sie `voxcog export` aus.
bundle-lacks-language = Dem Modellpaket in { $folder } fehlt das Satzmodell für „{ $language }“. Führen Sie `voxcog export --language { $language }` aus.
bundle-lacks-file = { $name } fehlt im Modellpaket. Kopieren oder exportieren Sie es erneut.
bundle-damaged-file = { $name } im Modellpaket ist beschädigt. Kopieren oder exportieren Sie es erneut.
bundle-lacks-prompt = Die Ansagen im Modellpaket fehlen oder sind veraltet, etwa „{ $text }…“. Führen Sie aus: { $command }
bundle-lacks-picture = Im Modellpaket fehlt das Bild { $name }. Führen Sie `voxcog export --protocol` aus.
bundle-lacks-site-model = Dieses Ergebnis beruht auf dem Modell { $name } der Einrichtung, das im Modellpaket fehlt. Kopieren Sie jenes Modellpaket hierher oder geben Sie es mit --bundle an.
self-test-failed = { $name } hat den Selbsttest auf diesem Prozessor nicht bestanden{ $figure }

## Equipment

fault-no-portaudio = Die Audiobibliothek PortAudio fehlt. Unter Debian oder auf dem Raspberry Pi: sudo apt install libportaudio2
fault-no-microphone = Das Mikrofon wurde nicht gefunden. Schließen Sie es an, und beenden Sie andere Programme, die es nutzen.
fault-no-speaker = Kopfhörer oder Lautsprecher wurden nicht gefunden. Schließen Sie sie an, oder holen Sie Hilfe.
fault-stalled = Das Mikrofon liefert keinen Ton mehr. Prüfen Sie das Kabel.
fault-overflow = Ein Teil des Tons ging verloren, weil das Gerät ausgelastet war. Beenden Sie andere Programme.
fault-muted = Das Mikrofon liefert nur Stille. Prüfen Sie, ob es stummgeschaltet ist.

## The device's self-test

doctor-bundle = Modellpaket
doctor-clock = Uhr
doctor-disk = Speicherplatz
doctor-fingerprint = Fingerabdruck
doctor-memory = Arbeitsspeicher
doctor-microphone = Mikrofon
doctor-protocol = Protokoll
doctor-runtime = Laufzeit
doctor-self-test = Selbsttest
doctor-speaker = Lautsprecher
doctor-store = Datenablage
doctor-no-store = Es gibt noch keine. Der erste Aufruf von `voxcog screen` richtet sie ein.
doctor-store-ok = Eingerichtet für { $mode ->
    [clinic] Praxis oder Klinik
    [field] eine Feldstudie
   *[home] zu Hause
}, in { $folder }.
doctor-store-open = Andere Benutzer können sie öffnen. Führen Sie aus: chmod -R go= "{ $folder }"
doctor-files-ok = Alle { $count } Dateien stimmen mit ihren Prüfsummen überein.
doctor-runtime-ok = onnxruntime { $version } läuft auf diesem Prozessor.
doctor-runtime-fails = Die Modellbibliotheken lassen sich nicht laden ({ $cause }). Installieren Sie voxcog auf einem 64-Bit-System neu.
doctor-models-ok = Diese Modelle liefern ihre gespeicherten Antworten: { $names }.
doctor-models-fail = { $causes } – Stattdessen läuft das langsame Referenzmodell. Kopieren oder exportieren Sie das Modellpaket erneut.
doctor-protocol-ok = { $name } ({ $language }) hat alle Ansagen, Bilder und Modelle.
doctor-default-microphone = Das Standardmikrofon
doctor-default-speaker = Der Standardlautsprecher
doctor-microphone-ok = { $name } hört den Raum mit { $dbfs } dBFS.
doctor-speaker-ok = { $name } hat zwei Töne gespielt. Wenn Sie nichts gehört haben, stellen Sie lauter.
doctor-free = { $free } GB frei.
doctor-disk-low = { $free } GB frei. Es sollten mindestens { $ample } GB sein. Löschen Sie unnötige Dateien oder nehmen Sie eine größere Karte.
doctor-memory-low = { $free } GB frei. Es sollten mindestens { $ample } GB sein. Beenden Sie andere Programme oder exportieren Sie eine kleinere Spracherkennung.

## The store and review

store-short-passphrase = Eine Passphrase braucht mindestens { $least } Zeichen. Gut sind vier Wörter ohne Zusammenhang.
store-wrong-passphrase = Die Passphrase passt nicht zu dieser Datenablage.
store-wrong-recovery-key = Der Wiederherstellungsschlüssel passt nicht zu dieser Datenablage.
store-full = Der Speicherplatz ist voll. Nichts Gespeichertes ist verloren. Schaffen Sie Platz.
store-code-taken = Dieser Code gehört jemand anderem. Wählen Sie die Person aus der Liste oder einen anderen Code.
store-withdrawn = Diese Person hat widerrufen und wurde gelöscht. Für eine erneute Aufnahme braucht sie einen neuen Code.
store-other-date = Sie haben { $given } als heutiges Datum angegeben, aber die Uhr des Geräts zeigt { $clock }. Es wurde nichts gelöscht. Berichtigen Sie die falsche Angabe.
store-no-screening = Dieses Screening ist nicht gespeichert. Vielleicht wurde es gelöscht.
store-stale = Jemand anderes hat dieses Ergebnis gerade geändert. Öffnen Sie es erneut.
store-damaged = { $path } ist beschädigt. `voxcog data salvage` rettet alles, was noch lesbar ist.
store-damaged-file = { $path } ist beschädigt. Nichts daraus wurde übernommen.
store-draft-removed = Ein abgebrochener Export hatte lesbare Dateien in { $path } hinterlassen. Sie sind nun entfernt.
store-draft-left = Ein abgebrochener Export hat vielleicht lesbare Dateien in { $path } hinterlassen. Löschen Sie diesen Ordner.
store-traces = Gelöscht. Der Speicher ist zu voll, um die letzten verschlüsselten Spuren zu tilgen. Das geschieht, sobald Platz ist.
store-no-person = Diese Person ist nicht gespeichert. Vielleicht wurde sie gelöscht.
store-same-person = Das ist bereits dieselbe Person.
store-already-theirs = Dieses Screening gehört bereits zu dieser Person.
store-split-all = Wählen Sie Screenings einer Person, und lassen Sie ihr mindestens eines.
store-no-label = Geben Sie einen Namen oder Code an.
store-damaged-passphrase-key = { $path } ist beschädigt. Wählen Sie „Vergessen“ oder `voxcog data passphrase --forgotten`. Beides braucht den Wiederherstellungsschlüssel.
store-damaged-recovery-key = { $path } ist beschädigt. Erzeugen Sie in den Einstellungen oder mit `voxcog data recovery-key` einen neuen Wiederherstellungsschlüssel.
correction-stale = Diese Wörter wurden schon korrigiert. Öffnen Sie das Ergebnis erneut.
correction-no-item = „{ $label }“ geht nicht in die Wertung ein. Korrigieren Sie stattdessen das Wort.
correction-built-upon = Eine spätere Korrektur ändert dieselben Wörter. Nehmen Sie diese zuerst zurück.
correction-nothing-to-undo = Diese Korrektur lässt sich nicht zurücknehmen.
correction-whole-number = Erwartet wird eine ganze Zahl von 0 bis { $most }.
correction-number = Erwartet wird eine Zahl von 0 bis { $most }.


profile-name = { $value },
profile-female = weiblich,
profile-male = männlich,
profile-age = { $value } Jahre,
profile-screenings = { $count ->
    [one] 1 Screening
   *[other] { $count } Screenings
}
profile = { $participant } ({ $facts })

conflict-sure = { $who } hat auf einem anderen Gerät widerrufen und ist hier noch gespeichert.
conflict-likely = { $who } hat den Code einer Person, die widerrufen hat, und nichts unterscheidet die beiden.
conflict-unlikely = { $who } hat den Code einer Person, die widerrufen hat, scheint aber jemand anderes zu sein.
conflict-shared-code = Mehrere Personen haben den Code { $code }, mit { $why }: { $who }
conflict-person = { $who }.
conflict-name = verschiedenen Namen
conflict-sex = verschiedenem Geschlecht
conflict-age = unvereinbarem Alter
conflict-schooling = verschiedener Schulbildung
conflict-visit = verschiedenen Dateien für denselben Besuch
conflict-unclear = zu wenig Angaben, um sie zuzuordnen
conflict-possible = { $who } hat vielleicht widerrufen: Dafür spricht nur ein jetziger oder früherer Code.
doubt-echoed = eine andere Stimme sagte es zuerst
reference-against = eine Antwort zählt gegen die Person
reference-careful = --careful wurde angegeben
given-helped = Möglicherweise hat jemand geholfen: Eine andere Stimme sagte einen Teil der Antwort zuerst.
file-several-tracks = Die Datei hat { $count } Tonspuren, und jede kann die der Person sein. Speichern Sie ihre Spur als eigene Datei.
