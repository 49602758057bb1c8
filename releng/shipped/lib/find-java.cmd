@echo off
rem Sets JAVA to a java.exe of version 17 or later, or says what is missing and fails.
set "JAVA="
if defined JAVA_HOME goto from_home
for %%j in (java.exe) do set "JAVA=%%~$PATH:j"
if defined JAVA goto check
>&2 echo rankline: there is no java.exe on the PATH
goto fail

:from_home
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto check
>&2 echo rankline: JAVA_HOME is set, but there is no "%JAVA%"
goto fail

:check
"%JAVA%" -XshowSettings:properties -version 2>&1 | findstr /r /c:"java.specification.version = 1[7-9]" /c:"java.specification.version = [2-9][0-9]" >nul
if not errorlevel 1 exit /b 0
>&2 echo rankline: "%JAVA%" is too old, or does not start

:fail
>&2 echo Rankline needs Java 17 or later, in JAVA_HOME or else on the PATH.
exit /b 1
