# Importierte Dateien, ganze Termine, lokale Normen und lineare Klassifikatoren.

file-advice-no-signal = Die Aufnahme enthält keinen Ton.
file-advice-too-quiet = Die Aufnahme ist sehr leise. Stellen Sie das Aufnahmegerät künftig näher an die Person.
file-advice-clipping = Die Aufnahme ist übersteuert. Senken Sie künftig den Pegel des Aufnahmegeräts.
file-advice-dropouts = Der Ton der Aufnahme setzt immer wieder aus. Prüfen Sie das Gerät, oder suchen Sie eine unbeschädigte Kopie.
file-advice-steady-noise = Die Aufnahme enthält ein Dauergeräusch, vielleicht von einer Maschine. Hören Sie sie bei der Prüfung an.
file-advice-changing-noise = In der Aufnahme überdecken andere Geräusche die Stimme. Hören Sie sie bei der Prüfung an.
file-advice-other-voices = Die Aufnahme enthält vielleicht eine andere Stimme. Hören Sie sie bei der Prüfung an, und schließen Sie aus, was nicht von der Person stammt.

source-local = Lokale Normen: gesunde Personen dieser Einrichtung.
classifier-linear = gewichteten Wörtern und Merkmalen
classifier-key-linear = Der Anteil jedes Wortes oder Merkmals, in Log-Odds: Ein Balken nach rechts hat die Wahrscheinlichkeit erhöht.

given-cut = Dies ist der Ausschnitt von { $start } bis { $end } aus einer längeren Aufnahme.
cut-unsure = Es ist nicht sicher, dass dieser Teil des Termins die Antwort ist, daher gibt es keinen Wert. Hören Sie hinein, und setzen Sie den Wert oder verschieben Sie den Schnitt.
cut-not-read = Es war nicht zu hören, dass die Wörter dieses Protokolls vorgegeben wurden, daher gibt es keinen Wert. Prüfen Sie das Protokoll.
cut-other-form = Vorgelesen wurde Form { $form }, daher gibt es keinen Wert. Importieren Sie erneut mit --form { $form }.
cut-twice = Die Aufgabe wurde mehrmals gestellt, mit verschiedenen Werten, daher gibt es keinen. Hören Sie hinein, und setzen Sie den Wert oder löschen Sie einen Schnitt.
cut-helped = Die untersuchende Person scheint einen Teil der Antwort vorgesagt zu haben, daher gibt es keinen Wert. Hören Sie hinein, und setzen Sie den Wert oder verschieben Sie den Schnitt.
