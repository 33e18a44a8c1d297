### Reports, on the screen and on paper.

report-title = Gesprochenes kognitives Screening
report-simulated = SIMULIERTES Screening: eine Vorführung, keine echte Person
report-no-name = Ohne Namen
report-age = { $years } Jahre
report-schooling = { $years } Bildungsjahre
report-protocol = { $name }, Form { $form } ({ $language })
report-recordings = aus Aufnahmen
report-footer = Screening { $id } · voxcog { $version } · Modelle { $bundle }
report-decimal-mark = ,

date-time = %d.%m.%Y %H:%M
date-short = %d.%m.%Y
date-unknown = undatiert

section-summary = Überblick
section-answers = Antworten
section-classifiers = Klassifikatoren
section-trend = Verlauf
section-changes = Korrekturen

score-correct = { $score } von { $most } richtig
score-missed = { $score } von { $most } verfehlt
score-errors = { $count ->
    [1] 1 Fehler
   *[other] { $score } Fehler
}
score-animals = { $count ->
    [1] 1 Tier
   *[other] { $score } Tiere
}
score-words = { $count ->
    [1] 1 Wort
   *[other] { $score } Wörter
}
score-seconds = { $score } s
score-range = { $lowest } bis { $highest }
score-units = { $score } von { $most } Einzelheiten
score-points = { $score } von { $most } Punkten
score-percent = { $score } %
score-digits = { $score } Ziffern
score-doubtful = { $score } (unsicher: { $ends })

summary-next-step = Nächster Schritt:
summary-reviewed = Geprüft und korrigiert von { $people }. Das Original bleibt erhalten.
summary-score = Wert
summary-points = Normpunkte: { $points }
summary-total = Summe nach den Normtabellen der Einrichtung: { $points }
summary-validity = Hinweise zur Gültigkeit
summary-cautions = Bitte beachten
summary-domain = Bereich
summary-subtest = Aufgabe
summary-compared = Im Vergleich zu Gesunden gleichen Alters und gleicher Schulbildung
summary-delay = { $title } ({ $minutes } Min.)
summary-no-norm = Keine Norm
summary-blessed = Fehlerpunkte im Short Blessed Test: { $points }
summary-over-floor = keine Norm; für sich allein unauffällig
summary-under-floor = in jedem Alter auffällig, nach unserer eigenen Grenze
summary-reported = Was angegeben wurde
summary-basis = Worauf das Ergebnis beruht

no-norm-not-chosen = keine Norm gewählt
no-norm-language = keine Norm für diese Sprache
no-norm-duration = keine Norm für diese Dauer
no-norm-unknown-person = keine Norm ohne Alter und Bildung
no-norm-not-covered = keine Norm für dieses Alter mit dieser Bildung

answers-key = [Wörter in Klammern] wurden gewertet. ✓ gewertet, ✗ nicht gewertet, ? unsicher: in beide Richtungen gerechnet.
answers-unit = Inhalt der Geschichte
answers-said = Gesagt als
answers-heard = Erkannt auf dem { $path }
answers-matched = zugeordnet auf dem { $path }

path-fast = übliche Modelle
path-reference = Modelle mit voller Genauigkeit ({ $reason })

classifier-column = Klassifikator (nur Personal)
classifier-probability = Wahrscheinlichkeit
classifier-origin = Herkunft
classifier-impaired = Beeinträchtigt, nach { $model }?
classifier-cause = Falls beeinträchtigt: Alzheimer, nach { $model }?
classifier-trees = Sprechmerkmalen
classifier-text = Wortlaut
classifier-over = { $probability }, über der Schwelle von { $threshold }
classifier-under = { $probability }, unter der Schwelle von { $threshold }
classifier-doubtful = { $probability }, zu nah an der Schwelle von { $threshold }
classifier-withheld = Keine Angabe: { $reason }
classifier-cohort = Trainiert an { $people } Personen ({ $name }), Prävalenz { $prevalence }; auf dem { $path }
classifier-simulated = SIMULIERT: an { $people } erfundenen Personen trainiert, Prävalenz { $prevalence }; auf dem { $path }
classifier-key = Nur für das Personal. Eine Wahrscheinlichkeit gilt für Menschen wie die der Kohorte, bei deren Prävalenz.
classifier-none = Es lief kein Klassifikator: Diese Einrichtung hat für diese Aufgaben keinen trainiert.
classifier-key-trees = SHAP, in Log-Odds: Ein Balken nach rechts hat die Wahrscheinlichkeit erhöht.
classifier-key-text = LIME: ▲ hat die Wahrscheinlichkeit erhöht, ▼ hat sie gesenkt.
classifier-missing = fehlt

estimate-subtest = Wertkorrektur (nur Personal)
estimate-rule = Nach den Regeln
estimate-corrected = Korrigiert
estimate-score = { $score } (üblicher Fehler { $rmse }; auf dem { $path })
estimate-withheld = Nicht korrigiert: { $reason }
estimate-total = Geschätzter Gesamtwert (nur Personal): { $value }, { $coverage }-Intervall { $interval }.
estimate-basis = Gruppen in diesem Bereich: { $groups }. Grundlage: { $titles }. Modell: { $model }.
estimate-no-impairment = keine Beeinträchtigung
estimate-mci = leichte kognitive Beeinträchtigung
estimate-dementia = Demenz
estimate-linear = lineare Regression auf den Regelwerten
estimate-fused = Fusionsmodell auf dem { $path }
estimate-cohort = Trainiert mit { $people } Personen ({ $name }); motorische Aufgaben wurden nicht gestellt.
estimate-simulated = SIMULIERT: an { $people } erfundene Personen angepasst.

trend-title = Veränderung seit früheren Besuchen
trend-none = Es gibt keinen früheren Besuch zum Vergleich.
trend-blessed = Short-Blessed-Fehlerpunkte
trend-higher = { $title } (höher ist besser)
trend-lower = { $title } (niedriger ist besser)
trend-nothing-shared = Dieser Besuch hat keinen Wert mit den früheren gemeinsam.
trend-key = Jeder Besuch hat andere Wörter. Ein Wert unter dem grauen Band ist verlässlich gesunken. Ein Balken zeigt die Spanne eines unsicheren Werts, ein Strich einen fehlenden.

changes-original = Das ursprüngliche Ergebnis: { $outcome }
changes-before = Original
changes-after = Jetzt
changes-when = Wann
changes-who = Wer
changes-what = Was
changes-confirmed = „{ $before }“ bestätigt
changes-reworded = „{ $before }“ in „{ $after }“ geändert
changes-deleted = „{ $before }“ gelöscht
changes-inserted = „{ $after }“ bei { $start } s ergänzt
changes-excluded = { $start } bis { $end } s als fremde Stimme ausgeschlossen
changes-credited = „{ $label }“ gewertet
changes-not-credited = „{ $label }“ nicht gewertet
changes-ruled = Wert festgelegt: { $ruling }
changes-undone = nahm zurück: { $change }

domain-memory = Gedächtnis
domain-orientation = Orientierung
domain-attention = Aufmerksamkeit, Wortfluss

standing = { $band }: { $count } von 100 liegen darunter

standing-rare = { $band }: weniger als 1 von 100 liegt darunter

band-exceptionally-low = außergewöhnlich niedrig
band-below-average = unterdurchschnittlich
band-low-average = unterer Durchschnitt
band-average = durchschnittlich
band-high = oberer Durchschnitt oder höher

said-right = Richtig: „{ $quote }“
said-wrong = Falsch: „{ $quote }“
said-wrong-truth = Falsch: „{ $quote }“ (richtig: { $truth })
said-uncertain = Unsicher: „{ $quote }“

source-nhanes = Normen für Wortliste und Tiere: eine Gesundheitsstudie der USA (NHANES 2011 bis 2014).
source-nacc = Normen von Freiwilligen an Gedächtniszentren der USA (NACC UDS-3).
source-tombaugh = Norm für Tiere: kanadische Erwachsene (Tombaugh 1999).

reported-sum = { $score } von { $most } Punkten.
reported-mean = { $score }, auf einer Skala von { $least } bis { $most }.
reported-limit = Ab { $limit } ist das auffällig.
score-intrusions = { $score }
standing-mean = üblich: { $mean }
note-another-time = von einer anderen Zeit gesagt
note-own-life = vom eigenen Leben gesagt
note-contradicted = die Geschichte sagt es anders
path-careful = beide Spracherkenner
summary-fallen = verlässlich niedriger als früher
summary-false-alarms = { $score }; ja bei { $count }, die nicht dabei waren
no-norm-other-task = keine Norm, da es nicht zehn Wörter in drei Durchgängen waren
derived-longest = { $title }, längste Folge
note-too-vague = zu ungenau
