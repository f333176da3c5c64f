@echo off
rem Saldo on Windows, set up on first use: saldo demo, saldo sync, saldo serve.
setlocal
set "python=python"
where py >nul 2>nul && set "python=py -3"
%python% "%~dp0bootstrap.py" saldo %*
