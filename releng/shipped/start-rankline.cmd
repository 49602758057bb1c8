@echo off
rem Usage: start-rankline [FILE...]
rem Starts Rankline and opens the files.
rem RANKLINE_WORKSPACE names the workspace folder. RANKLINE_JAVA_OPTS holds options for Java.
setlocal DisableDelayedExpansion
set "APP=%~dp0app\x86_64"
call "%~dp0lib\find-java.cmd" || goto fail
"%JAVA%" -XshowSettings:properties -version 2>&1 | findstr /c:"os.arch = amd64" >nul
if not errorlevel 1 goto start
>&2 echo rankline: the application needs a Java for x86-64, which "%JAVA%" is not
goto fail

:start
set "WORKSPACE=%USERPROFILE%\rankline-workspace"
if defined RANKLINE_WORKSPACE set "WORKSPACE=%RANKLINE_WORKSPACE:"=%"
set "OPEN="

:next_file
if "%~1"=="" goto run
if not exist "%~1" goto no_file
set OPEN=%OPEN% --open "%~f1"
shift /1
goto next_file

:run
for %%j in ("%APP%\plugins\org.eclipse.equinox.launcher_*.jar") do set "LAUNCHER=%%~fj"
rem javaw.exe opens no console. The dot keeps a backslash at the end from escaping the quote.
start "Rankline" "%JAVA:~0,-4%w.exe" -Xmx1g -XX:InlineSmallCode=500 %RANKLINE_JAVA_OPTS% -jar "%LAUNCHER%" -data "%WORKSPACE%\." %OPEN%
exit /b 0

:no_file
>&2 echo rankline: no such file: "%~1"

:fail
rem After a double click, the window would close before the message can be read.
timeout /t 20 2>nul
exit /b 1
