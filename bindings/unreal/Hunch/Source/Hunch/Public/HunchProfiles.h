#pragma once

#include "CoreMinimal.h"
#include "HunchNative.h"
#include "HunchProfiles.generated.h"

/** Part of a guard's field of view. */
USTRUCT(BlueprintType)
struct HUNCH_API FHunchZone
{
	GENERATED_BODY()

	/**
	 * How far it reaches in full light. Centimetres, 0 to 20000, default 1500. Raise it and the player is seen from
	 * farther away.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "20000", ForceUnits = "cm"))
	float Range = 1500.0f;

	/**
	 * How far its middle is turned from the guard's facing. Degrees, -180 to 180, default 0. Raise it and the guard
	 * sees farther round to its right.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "-180", ClampMax = "180", ForceUnits = "deg"))
	float Yaw = 0.0f;

	/** Its angle from side to side. Degrees, 0 to 360, default 100. Raise it and guards are harder to slip past. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "360", ForceUnits = "deg"))
	float Width = 100.0f;

	/**
	 * Its angle from top to bottom. Degrees, 0 to 360, default 110. Raise it and guards notice more on ledges and in
	 * pits.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "360", ForceUnits = "deg"))
	float Height = 110.0f;

	/**
	 * How long a lit, standing, still target takes to alert the guard. Seconds, 0 to 600, default 1. Raise it and the
	 * player has longer to duck back.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "600", ForceUnits = "s"))
	float NoticeTime = 1.0f;
};

/** A guard's body, senses and temper. The defaults are those of Normal. */
USTRUCT(BlueprintType)
struct HUNCH_API FHunchGuardProfile
{
	GENERATED_BODY()

	FHunchGuardProfile();

	hunch::GuardDef ToDef() const;

	/**
	 * Its pace when it is not alert. Centimetres a second, 0 to 5000, default 150. Raise it and calm guards look
	 * brisker.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "5000", ForceUnits = "cm/s"))
	float WalkSpeed = 150.0f;

	/**
	 * Its pace in a chase; 0 makes a camera. Centimetres a second, 0 to 5000, default 350. Raise it and guards are
	 * harder to outrun.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "5000", ForceUnits = "cm/s"))
	float RunSpeed = 350.0f;

	/** How fast it turns. Degrees a second, 1 to 5700, default 240. Raise it and guards glance about more. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "1", ClampMax = "5700"))
	float TurnRate = 240.0f;

	/**
	 * How far off its heading it may look while walking. Degrees, 0 to 180, default 90. Raise it and guards check side
	 * rooms without stopping.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "180", ForceUnits = "deg"))
	float LookAngle = 90.0f;

	/** Half its width. Centimetres, 0 to 500, default 30. Raise it and guards cut corners less closely. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "500", ForceUnits = "cm"))
	float Radius = 30.0f;

	/**
	 * How near it feels a bump, and catches a target. It always reaches a little past where the two capsules touch.
	 * Centimetres, 0 (never) to 1000, default 80. Raise it and guards are harder to dodge.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "1000", ForceUnits = "cm"))
	float Reach = 80.0f;

	/**
	 * The height of its eyes above its feet. Centimetres, 0 to 5000, default 160. Raise it and guards see over more
	 * cover.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "5000", ForceUnits = "cm"))
	float EyeHeight = 160.0f;

	/** Its field of view, in up to eight zones. The first that holds the target counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	TArray<FHunchZone> Zones;

	/**
	 * How many times faster it notices things when alert. 1 to 10, default 2. Raise it and a second mistake costs the
	 * player more than the first.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "1", ClampMax = "10"))
	float AlertAcuity = 2.0f;

	/**
	 * The least loudness that it hears. A noise's loudness is its range over its distance. 0.1 to 1000, default 1.
	 * Raise it and guards are deafer.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0.1", ClampMax = "1000"))
	float FaintLoudness = 1.0f;

	/** The least loudness that alerts it. 0.1 to 1000, default 3. Raise it and more noises only make guards curious. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0.1", ClampMax = "1000"))
	float ClearLoudness = 3.0f;

	/**
	 * How long it stays alert with no news. Seconds, 0.1 to 1000000000, default 10. Raise it and the player has to stay
	 * hidden for longer.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0.1", ClampMax = "1000000000", ForceUnits = "s"))
	float SearchTime = 10.0f;

	/**
	 * How long it stays suspicious with no news. Seconds, 0.1 to 1000000000, default 4.5. Raise it and guards linger.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0.1", ClampMax = "1000000000", ForceUnits = "s"))
	float InvestigateTime = 4.5f;

	/**
	 * How long its wariness takes to wear off. Seconds, 0.1 to 1000000000, default 120. Raise it and the level stays
	 * tense for longer.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0.1", ClampMax = "1000000000", ForceUnits = "s"))
	float WaryTime = 120.0f;

	/**
	 * The range of its shout on finding a target or evidence. Centimetres, 0 to 20000, default 2000. Raise it and more
	 * guards come running.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "20000", ForceUnits = "cm"))
	float ShoutRange = 2000.0f;

	/**
	 * How near an alert squad mate must pass, in view, for it to follow. Centimetres, 0 to 5000, default 400. Raise it
	 * and a search gathers more guards as it goes.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch",
		meta = (ClampMin = "0", ClampMax = "5000", ForceUnits = "cm"))
	float FollowRange = 400.0f;
};

/** How a squad searches. The defaults are those of Normal. */
USTRUCT(BlueprintType)
struct HUNCH_API FHunchSquadProfile
{
	GENERATED_BODY()

	hunch::SquadDef ToDef() const;

	/**
	 * How well it searches. 0 to 1, default 0.7. Raise it and guards follow the belief, split up and glance into side
	 * rooms.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float Cunning = 0.7f;

	/**
	 * How many guards search for one target. A count, from 0, default 64. Raise it and an alarm leaves fewer posts
	 * manned.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0"))
	int32 MaxSearchers = 64;

	/**
	 * How many guards look into something suspicious. A count, from 0, default 1. Raise it and a thrown bottle draws a
	 * crowd.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0"))
	int32 MaxInvestigators = 1;
};
