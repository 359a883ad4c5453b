#pragma once

#include "CoreMinimal.h"
#include "HunchTypes.generated.h"

class AActor;

/** A set of defaults for guards and squads. */
UENUM(BlueprintType)
enum class EHunchPreset : uint8
{
	Easy,
	Normal,
	Hard,
};

/** How aware a guard is of someone. */
UENUM(BlueprintType)
enum class EHunchAwareness : uint8
{
	Unaware,
	Suspicious,
	Alert,
};

/** What a guard is doing. */
UENUM(BlueprintType)
enum class EHunchActivity : uint8
{
	Idle,
	Patrol,
	Investigate,
	Follow,
	Search,
	Chase,
	Return,
	Stunned,
	TakenOver,
};

/** How a target holds itself. */
UENUM(BlueprintType)
enum class EHunchStance : uint8
{
	/** Upright, unless its pawn is crouching. */
	Standing,
	/** Lower, half as noticeable and almost silent. */
	Crouching,
	/** In the hiding spot beside it. Only a guard who checks that spot finds it. */
	Hidden,
};

/** What sort of noise it is, which decides how guards take it. */
UENUM(BlueprintType)
enum class EHunchNoiseKind : uint8
{
	/** Faint, it makes a guard suspicious; clear, alert. */
	Footstep,
	/** However loud, it only makes a guard suspicious. */
	Distraction,
	/** A shot or a fight. However faint, it alerts a guard. */
	Violence,
	/** A call for help. However faint, it alerts a guard. */
	Shout,
};

/** Whether a door lets sight, sound and people through. */
UENUM(BlueprintType)
enum class EHunchDoorState : uint8
{
	Open,
	Closed,
	Locked,
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FHunchPlainEvent);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FHunchPlaceEvent, FVector, Place);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FHunchActorEvent, AActor*, Other);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FHunchAwarenessEvent, EHunchAwareness, NewAwareness);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FHunchNoiseEvent, FVector, Place, EHunchNoiseKind, Kind, int32, Tag);
