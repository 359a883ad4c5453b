#pragma once

#include "CoreMinimal.h"
#include "HunchComponent.h"
#include "HunchFixtureComponent.generated.h"

/** What a fixture is. */
UENUM(BlueprintType)
enum class EHunchFixtureKind : uint8
{
	/** A box that fills a doorway. */
	Door,
	/** Nobody can walk into it. */
	Blocker,
	/** A box of light or shadow. Where they overlap, the smallest counts. */
	Light,
	/** Guards who are confined to it go nowhere else. */
	Bounds,
	/** A target in it cannot be seen, heard or caught. */
	Safe,
	/** A target in it is fully suspicious, whatever its disguise. */
	Trespass,
	/** A locker or the like. Put it within 150 cm of a target inside. */
	HidingSpot,
	/** A body or the like. The first guard of each squad to see it raises a search. */
	Evidence,
	/** Dims sight and lamplight: smoke, tall grass, glass, bars, water, or a wall that can be blown up. */
	Screen,
};

/**
 * A door, light box, screen, area, hiding spot or piece of evidence. A door's box stands for its doorway, so attach it
 * to the door's frame and not to the part that swings.
 */
UCLASS(ClassGroup = (Hunch), meta = (BlueprintSpawnableComponent))
class HUNCH_API UHunchFixtureComponent : public UHunchComponent
{
	GENERATED_BODY()

public:
	virtual void BeginPlay() override;
	virtual void Serialize(FArchive& Archive) override;
	virtual void RequestChore(EHunchChore Asked, AActor* Guard) override;

	/** What it is. Default Door. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	EHunchFixtureKind Kind = EHunchFixtureKind::Door;

	/**
	 * The whole extent of its upright box, around this component and scaled with it. Centimetres, from 0, default 20 by
	 * 100 by 200. Hiding spots and evidence have none.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	FVector Size = FVector(20.0, 100.0, 200.0);

	/** Whether the fixture has any effect. Default on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bEnabled = true;

	/** Doors: closed stops sight and halves sound, and locked also stops all who have no key. Default Closed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	EHunchDoorState DoorState = EHunchDoorState::Closed;

	/** Doors: whether a guard who comes to it closed, or locked and has its key, sets it to Open. Default on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bOpensForGuards = true;

	/**
	 * Doors: whether one that opens for guards is also shut behind them. One that is watched or has keys always is.
	 * Default on, but off in a map or a Blueprint from Hunch 0.1.0.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bShutsBehindGuards = true;

	/** Doors: the keys that fit it, from the first 16 flags. It admits a guard whose profile has any of them. Default none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (Bitmask))
	int32 Keys = 0;

	/**
	 * Doors and lights: whether guards take it as a clue, and put it right, when a door is not as it was when they began
	 * to watch it, or a light is switched off or dimmed to under a quarter. Default off.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bWatched = false;

	/** Lights: whether a guard who comes to light it switches it on, as bright as it has been. Default on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bRelightsForGuards = true;

	/** Lights: how bright it is inside. 0 to 1, default 1. Raise it and guards see a target there sooner. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float Brightness = 1.0f;

	/**
	 * Screens: the share of sight and lamplight that each metre of it stops. 0 (clear) to 1 (opaque however thin),
	 * default 0.5. Raise it and guards must come closer to see the player through it.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch", meta = (ClampMin = "0", ClampMax = "1"))
	float Opacity = 0.5f;

	/** Screens: whether it keeps everyone from walking into it or reaching through it. Default off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bSolid = false;

	/** Screens: whether it halves each sound that passes through it, as a wall does. Default off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Hunch")
	bool bMuffling = false;

	/** Doors: a guard is about to walk through it while it is shut. Play the door's animation here. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnOpenRequested;

	/** Doors and lights: that guard has reached out to do that chore to it. This comes once. Play the animation here. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchChoreEvent OnChoreRequested;

	/** Evidence: a guard has found it. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnFound;

	/** Hiding spots: a guard has checked it, and found nobody. */
	UPROPERTY(BlueprintAssignable, Category = "Hunch")
	FHunchActorEvent OnCleared;

	/** Raises OnOpenRequested for a guard who has come to this door, and then opens it if it opens for guards. */
	void RequestOpen(AActor* Guard);

protected:
	virtual hunch::Result<> Send(UHunchSubsystem& Hunch) override;

private:
	void NoteBrightness();
	/** Whether the game has locked it since the step, in which case the guard who asks may have no key. */
	bool IsNewlyLocked() const { return DoorState == EHunchDoorState::Locked && SentDoorState != DoorState; }

	EHunchDoorState SentDoorState = EHunchDoorState::Closed;
	float Brightest = 0.0f;

	/** Whether it was first saved by release 0.1.0, when the map's lights did not count. */
	UPROPERTY()
	bool bPredatesSceneLights = false;
};
