@echo off
rem Replays the bundled example game. Arguments go to `plank replay`.
setlocal
set "options=%*"
if not defined options set "options=--delay 1.5"
call "%~dp0plank.cmd" replay %options% "%~dp0..\examples\book.plank"
exit /b %errorlevel%
