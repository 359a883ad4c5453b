cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(hunch REQUIRED)
set(HUNCH_LINKAGE shared CACHE STRING "shared or static")

add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE hunch::${HUNCH_LINKAGE})

# Windows looks for a DLL beside the program.
if(WIN32 AND HUNCH_LINKAGE STREQUAL "shared")
  add_custom_command(TARGET game POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:hunch::shared> $<TARGET_FILE_DIR:game>)
endif()
