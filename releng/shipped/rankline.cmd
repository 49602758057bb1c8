@echo off
rem Usage: rankline COMMAND [ARGUMENT...]
rem Rankline's command line. RANKLINE_JAVA_OPTS holds options for Java, such as -Xmx512m.
setlocal DisableDelayedExpansion
call "%~dp0lib\find-java.cmd" || exit /b 1
"%JAVA%" -Xlog:disable -Xlog:all=warning:stderr -Djava.awt.headless=true -XX:InlineSmallCode=500 %RANKLINE_JAVA_OPTS% -cp "%~dp0lib\*" org.rankline.cli.Main %*
exit /b %errorlevel%
