@echo off
cd /d "%~dp0"
for %%p in ("py -3" "python") do (
  %%~p -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && (
    %%~p run.py serve %* || pause
    exit /b
  )
)
echo Adrenatray needs Python 3.11 or newer. Install it from python.org, and start this again.
start https://www.python.org/downloads/
pause
