// Names that Unreal, Windows, X11 and Apple's headers take as macros. Any use of one fails to compile.
#pragma once

// Each platform's standard library copes with its own macros, so it comes first.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#pragma GCC poison check checkf verify verifyf ensure ensureMsgf require TEXT PI INDEX_NONE SMALL_NUMBER DELTA
#pragma GCC poison min max near far small pascal interface hyper IN OUT OPTIONAL CONST ERROR DELETE TRUE FALSE
#pragma GCC poison GetObject GetMessage DrawText Yield Status None Success Always Bool True False nil YES NO
