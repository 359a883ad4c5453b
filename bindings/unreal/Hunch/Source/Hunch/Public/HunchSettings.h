#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "Engine/EngineTypes.h"
#include "HunchProfiles.h"
#include "HunchTypes.h"
#include "HunchSettings.generated.h"

/** Project Settings > Plugins > Hunch. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Hunch"))
class HUNCH_API UHunchSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	virtual FName GetCategoryName() const override { return TEXT("Plugins"); }

	hunch::LevelDef ToLevelDef() const;
	hunch::WorldDef ToWorldDef() const;

	/** What a game starts with, for guards and squads that have no profile. Default Normal. */
	UPROPERTY(Config, EditAnywhere, Category = "Guards")
	EHunchPreset Difficulty = EHunchPreset::Normal;

	/** Profiles for squads, by name. */
	UPROPERTY(Config, EditAnywhere, Category = "Guards")
	TMap<FName, FHunchSquadProfile> Squads;

	/** Whether a game starts by drawing what the guards see and think. Default off. */
	UPROPERTY(Config, EditAnywhere, Category = "Guards")
	bool bDrawDebug = false;

	/**
	 * How much of the latest play a game keeps for Save Recording, at least. Seconds, 0 (off) to 1000000000, default 0.
	 * Raise it and a replay goes farther back; each second takes about 3 KB for each guard.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Guards",
		meta = (ClampMin = "0", ClampMax = "1000000000", ForceUnits = "s"))
	float RecordSeconds = 0.0f;

	/**
	 * The distance between nodes. Centimetres, 10 to 10000, default 100. Raise it and guards think more coarsely about
	 * small corners; the bake is much quicker.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Level",
		meta = (ClampMin = "10", ClampMax = "10000", ForceUnits = "cm"))
	float Spacing = 100.0f;

	/**
	 * How far each node's view is worked out. Centimetres, 0 to 20000, default 2000. Raise it and far-sighted guards
	 * can clear more with one look; the bake takes longer.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Level", meta = (ClampMin = "0", ClampMax = "20000", ForceUnits = "cm"))
	float SightRange = 2000.0f;

	/**
	 * How far apart two edges may be, side to side, and still be joined. Centimetres, 0.1 to 100, default 5. Raise it
	 * and guards cross wider cracks between tiles.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Level", meta = (ClampMin = "0.1", ClampMax = "100", ForceUnits = "cm"))
	float EdgeMargin = 5.0f;

	/**
	 * The same for up and down. Centimetres, 0 to 200, default 60. Raise it and guards climb higher steps where two
	 * pieces meet.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Level", meta = (ClampMin = "0", ClampMax = "200", ForceUnits = "cm"))
	float StepHeight = 60.0f;

	/**
	 * Whether the bake traces against static collision to learn what hides what. Default on. Off, it is far quicker,
	 * but every border of the navmesh counts as a wall, even a table's or a pit's.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Level")
	bool bBakeWithTraces = true;

	/** Whether to bake again when the navmesh has been rebuilt during play. Default on. */
	UPROPERTY(Config, EditAnywhere, Category = "Level")
	bool bFollowNavMesh = true;

	/**
	 * The milliseconds of each frame that a bake takes. 0.1 to 1000, default 8. Raise it and the bake ends sooner, and
	 * the first frames are slower.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Level", meta = (ClampMin = "0.1", ClampMax = "1000"))
	float BakeMilliseconds = 8.0f;

	/** Whatever blocks this channel hides targets, pawns aside. Default Visibility. */
	UPROPERTY(Config, EditAnywhere, Category = "Senses")
	TEnumAsByte<ECollisionChannel> SightChannel = ECC_Visibility;

	/**
	 * Async traces in a frame, for cover that moves. With none, only the bake and doors hide targets. A count, 0 to
	 * 4096, default 0. Raise it and a crowd of guards notices the player sooner.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Senses", meta = (ClampMin = "0", ClampMax = "4096"))
	int32 MaxTraces = 0;

	/**
	 * The light outside every light fixture. 0 to 1, default 1. Raise it and guards see the player sooner and from
	 * farther away.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Senses", meta = (ClampMin = "0", ClampMax = "1"))
	float AmbientLight = 1.0f;

	/**
	 * The share of its loudness that a noise keeps round corners. 0 to 1, default 1. Raise it and walls hide less
	 * noise.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Senses", meta = (ClampMin = "0", ClampMax = "1"))
	float SoundCarry = 1.0f;

	/**
	 * How fast guards suppose that a target flees. Set it to the player's sprint. Centimetres a second, 10 to 5000,
	 * default 400. Raise it and guards look farther afield sooner.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Belief",
		meta = (ClampMin = "10", ClampMax = "5000", ForceUnits = "cm/s"))
	float TargetSpeed = 400.0f;

	/**
	 * How far a long run takes it. Centimetres, 100 to 50000, default 4500. Raise it and guards give more time to
	 * distant rooms.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Belief",
		meta = (ClampMin = "100", ClampMax = "50000", ForceUnits = "cm"))
	float RunDistance = 4500.0f;

	/** The share of runs that end in hiding. 0 to 1, default 0.4. Raise it and guards check more corners. */
	UPROPERTY(Config, EditAnywhere, Category = "Belief", meta = (ClampMin = "0", ClampMax = "1"))
	float HideShare = 0.4f;

	/**
	 * How long a target stays hidden. Seconds, 1 to 10000, default 100. Raise it and guards trust a cleared room for
	 * longer.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Belief", meta = (ClampMin = "1", ClampMax = "10000", ForceUnits = "s"))
	float HideTime = 100.0f;

	/**
	 * How fast it moves once it has stopped running. Centimetres a second, 10 to 1000, default 150. Raise it and guards
	 * doubt a cleared room sooner.
	 */
	UPROPERTY(Config, EditAnywhere, Category = "Belief",
		meta = (ClampMin = "10", ClampMax = "1000", ForceUnits = "cm/s"))
	float RoamSpeed = 150.0f;
};
