# A release serves any request for itself or an older one of the same major version. Before 1.0 the minor counts too.

set(PACKAGE_VERSION "@VERSION@")
string(REGEX MATCH "^(0\\.)?[0-9]+" _ours "${PACKAGE_VERSION}")
string(REGEX MATCH "^(0\\.)?[0-9]+" _wanted "${PACKAGE_FIND_VERSION}.")

if(_ours STREQUAL _wanted AND PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
