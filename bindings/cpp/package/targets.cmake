# The libraries for @PLATFORM@. hunchConfig.cmake reads this.

if(NOT TARGET hunch::shared AND NOT "@SHARED@" STREQUAL "")
  add_library(hunch::shared SHARED IMPORTED)
  set_target_properties(hunch::shared PROPERTIES
    IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/@SHARED@"
    INTERFACE_INCLUDE_DIRECTORIES "${_hunch_root}/include")
  if(WIN32)
    set_property(TARGET hunch::shared PROPERTY IMPORTED_IMPLIB "${CMAKE_CURRENT_LIST_DIR}/@LINKED@")
  elseif(APPLE)
    set_property(TARGET hunch::shared PROPERTY IMPORTED_SONAME "@rpath/@SHARED@")
  else()
    set_property(TARGET hunch::shared PROPERTY IMPORTED_SONAME "@SHARED@")
  endif()
endif()

# The static library for Windows needs Microsoft's runtime.
if(NOT TARGET hunch::static AND NOT MINGW)
  add_library(hunch::static STATIC IMPORTED)
  set_target_properties(hunch::static PROPERTIES
    IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/@ARCHIVE@"
    INTERFACE_INCLUDE_DIRECTORIES "${_hunch_root}/include"
    INTERFACE_LINK_LIBRARIES "@SYSTEM@")
endif()
