@echo off
rem start.cmd ENGINE [PATH...]: what `touchstone test --engine` runs on Windows. start.sh says more.
setlocal DisableDelayedExpansion
if "%~1" == "godot3" goto godot
for %%p in (node.exe) do if "%%~$PATH:p" == "" goto no_node

set command=node.exe "%~dp0web\host.js" %1
:next_path
if "%~2" == "" goto run
set command=%command% --package "%~2"
shift /2
goto next_path
:run
%command%
exit /b %errorlevel%

:godot
echo The adapter of Godot 3 runs on Linux only. 1>&2
exit /b 1

:no_node
echo node: no such program. Install Node.js, and put it in PATH. 1>&2
exit /b 1
