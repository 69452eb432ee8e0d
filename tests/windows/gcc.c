// Stands for mingw-w64's gcc.exe under Wine, by running the same compiler's build for Linux.
#include "base/windows/wide.h"

int main(int argc, char **argv)
{
    typedef LONG WINAPI Spawn(char *const arguments[], int waits);
    Spawn *spawn = (Spawn *)(void *)GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
    argv[0] = "x86_64-w64-mingw32-gcc-win32";
    return spawn && argc > 1 ? (int)spawn(argv, true) : 1;
}
