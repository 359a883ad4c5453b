// What the C++ and Unreal tests share. Include it in one file of a program, since it replaces operator new.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <new>

#define EXPECT(...) expect(bool(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline void expect(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
    std::_Exit(1);
}

inline size_t allocations = 0;

void *operator new(size_t size) { return allocations++, std::malloc(size); }
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, size_t) noexcept { std::free(memory); }
