# find_package(hunch) gives hunch::shared and hunch::static, where the platform that you are building for has them.

get_filename_component(_hunch_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# Visual Studio names its target apart from the system's processor.
set(_hunch_processor "${CMAKE_SYSTEM_PROCESSOR}")
if(CMAKE_CXX_COMPILER_ARCHITECTURE_ID)
  set(_hunch_processor "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
elseif(CMAKE_C_COMPILER_ARCHITECTURE_ID)
  set(_hunch_processor "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
endif()
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${_hunch_processor}" _hunch_platform)
string(REGEX REPLACE "-(amd64|x64)$" "-x86_64" _hunch_platform "${_hunch_platform}")
string(REGEX REPLACE "-aarch64$" "-arm64" _hunch_platform "${_hunch_platform}")
string(REGEX REPLACE "^darwin-.*" "macos" _hunch_platform "${_hunch_platform}")
string(REGEX REPLACE "^ios-.*" "ios" _hunch_platform "${_hunch_platform}")
if(CMAKE_SYSTEM_NAME STREQUAL "Emscripten")
  set(_hunch_platform "emscripten")
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
  string(APPEND _hunch_platform " (32-bit)")
endif()

include("${_hunch_root}/lib/${_hunch_platform}/targets.cmake" OPTIONAL RESULT_VARIABLE _hunch_targets)
if(NOT _hunch_targets)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE
    "This Hunch SDK has no library for ${_hunch_platform}. Those that it has are in ${_hunch_root}/lib.")
endif()

unset(_hunch_root)
unset(_hunch_processor)
unset(_hunch_platform)
unset(_hunch_targets)
