@echo off
rem The command line of the installed app, which Electron runs as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Skein.exe" "%~dp0..\resources\app.asar\bin\skein.js" %*
