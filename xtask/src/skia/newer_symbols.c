// Two symbols that Debian's Skia expects of its C and C++ libraries, and that Debian 12's lack.
#include <stdlib.h>
#include <string.h>

// Declared by hand: a newer stdlib.h would send this call back to the function below.
unsigned long long classic_strtoull(const char *, char **, int) __asm__("strtoull");

__attribute__((weak)) unsigned long long __isoc23_strtoull(const char *text, char **end, int base) {
    return classic_strtoull(text, end, base);
}

// std::string::_M_replace_cold: replaces a part of a string with text that may overlap it.
__attribute__((weak)) void
_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE15_M_replace_coldEPcmPKcmm(
    void *string, char *at, size_t old_length, const char *text, size_t new_length, size_t tail) {
    char *copy = malloc(new_length + 1);
    if (!copy) {
        abort();
    }
    memcpy(copy, text, new_length);
    memmove(at + new_length, at + old_length, tail);
    memcpy(at, copy, new_length);
    free(copy);
}
