<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-skein">
    <comment>Skein project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="skein"/>
    <glob pattern="*.skein"/>
  </mime-type>
</mime-info>
