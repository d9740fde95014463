<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{id}</id>
  <name>GM Screen</name>
  <summary>Run fights and keep your campaign</summary>
  <summary xml:lang="fr">Menez les combats et suivez votre campagne</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>A screen for game masters of Les 13 Reliques and Kosmos. It keeps the turn order, rolls the dice, applies the rules and keeps the campaign’s characters and log. It works offline.</p>
    <p xml:lang="fr">Un écran pour les meneurs des 13 Reliques et de Kosmos. Il tient l’ordre du tour, lance les dés, applique les règles et garde les personnages et le journal de la campagne. Il fonctionne hors ligne.</p>
  </description>
  <launchable type="desktop-id">gmscreen.desktop</launchable>
  <provides>
    <binary>gmscreen</binary>
    <mediatype>application/x-gmscreen</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="{version}" date="{date}"/>
  </releases>
</component>
