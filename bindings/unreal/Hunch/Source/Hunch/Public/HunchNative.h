#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "HunchCore/Stage.h"
#include <array>
#include <map>
#include <string>
THIRD_PARTY_INCLUDES_END

HUNCH_API DECLARE_LOG_CATEGORY_EXTERN(LogHunch, Log, All);

/** Whether the library may be called. On Windows, a call without it would end the editor. */
HUNCH_API bool IsHunchLoaded();
