@echo off
rem Runs plank from this checkout, setting it up on first use.
call "%~dp0setup.cmd"
if errorlevel 1 exit /b 2
"%~dp0..\.venv\Scripts\python.exe" -m plank %*
exit /b %errorlevel%
