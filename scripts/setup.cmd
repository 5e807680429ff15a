@echo off
rem Makes .venv and installs plank into it, with every optional part.
rem Does nothing when that is already done. Set PYTHON to choose the interpreter.
setlocal
for %%R in ("%~dp0..") do set "root=%%~fR"
rem The stamp changes with the date and size of pyproject.toml.
for %%F in ("%root%\pyproject.toml") do set "wanted=%%~tF %%~zF"
set "stamp=%root%\.venv\installed-all"
set "installed="
if exist "%stamp%" set /p installed=<"%stamp%"
if "%installed%"=="%wanted%." exit /b 0

if exist "%root%\.venv\Scripts\pip.exe" goto install
if defined PYTHON goto check
rem python.org installs `py`. The Microsoft Store installs only `python`.
set "PYTHON=py"
py --version >nul 2>nul
if errorlevel 1 set "PYTHON=python"

:check
"%PYTHON%" -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul
if errorlevel 1 goto no_python
"%PYTHON%" -m venv "%root%\.venv" 1>&2 <nul
if errorlevel 1 exit /b 2

:install
echo Installing into .venv (first use only)... 1>&2
"%root%\.venv\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%root%[all]" 1>&2 <nul
if errorlevel 1 exit /b 2
echo %wanted%.>"%stamp%"
exit /b 0

:no_python
echo plank needs Python 3.11 or later. Install it from python.org, or set PYTHON to one. 1>&2
exit /b 2
