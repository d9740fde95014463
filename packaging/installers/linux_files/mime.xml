<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmscreen">
    <comment>GM Screen campaign</comment>
    <comment xml:lang="fr">Campagne GM Screen</comment>
    <icon name="gmscreen"/>
    <glob pattern="*.gmscreen"/>
  </mime-type>
</mime-info>
