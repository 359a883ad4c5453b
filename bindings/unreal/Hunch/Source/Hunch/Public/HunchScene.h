#pragma once

#include "CoreMinimal.h"
#include "CollisionQueryParams.h"
#include "HunchBakeReport.h"
#include "HunchNative.h"

class ULevel;
class UPrimitiveComponent;
class UWorld;

/** Sight traces ignore pawns, so that people never hide one another. */
FCollisionResponseParams HunchSightResponse();

/** A world's navmesh and walls, as a bake reads them. It serves both play and the editor. */
class HUNCH_API FHunchScene
{
public:
	/** Reads the navmesh and the walls that are loaded now. */
	void Read(UWorld& World);

	/** What has changed between a bake's sources and the last Read, or null. What is only unloaded is no change. */
	const char* ChangeSince(UWorld& World, const hunch::unreal::Sources& Baked) const;

	/** Goes on with a stage's bake for some seconds, and answers its rays with traces against the walls. */
	hunch::Result<> Advance(UWorld& World, hunch::unreal::Stage& Stage, double Seconds);

	/** The report for a stage that has just been baked from the last Read. */
	FHunchBakeReport Describe(const hunch::unreal::Stage& Stage) const;

	/** Whether, since the last Read, a link has been switched, a wall has moved or gone, or floor has streamed in. */
	bool Poll(UWorld& World);

	/** Notes a component that has just been given collision, or may be given it later. It is no wall until Admit finds that it is one. */
	void AddNewcomer(const UPrimitiveComponent& Part);

	/** Has the newcomers in a level that has just streamed in count as the map's own, as they do in an asset. */
	void AdmitLevel(const ULevel* Level);

	/**
	 * Whether any newcomers have turned out to be walls, since they stand still and could hide someone. The next Read takes
	 * them. With bWaits, a Movable one must be seen in the same place by two calls.
	 */
	bool Admit(bool bWaits);

	hunch::unreal::Floor Floor;
	hunch::unreal::Sources Sources;

private:
	void ReadSolids(UWorld& World);
	void ReadWall(const UPrimitiveComponent& Part, uint64_t Level);
	const TCHAR* WhySkipped(const UPrimitiveComponent& Part) const;
	const TCHAR* WhyNoWall(const UPrimitiveComponent& Part) const;
	bool IsBlocked(UWorld& World, const FVector& From, const FVector& To);

	struct FWall
	{
		TWeakObjectPtr<const UPrimitiveComponent> Part;
		/** It is 0 for a newcomer that has yet to be seen blocking sight. */
		uint64_t Hash = 0;
	};
	using FWalls = std::map<const UPrimitiveComponent*, FWall>;

	static bool Holds(const FWalls& Among, const UPrimitiveComponent& Part);

	FHunchBakeReport Report;
	/** It gathers the components that traces have hit and that are not walls. */
	FCollisionQueryParams Params;
	FWalls Walls, Newcomers;
	/** The Movable components that were walls until they moved. They stay out of every later bake. */
	TSet<TWeakObjectPtr<const UPrimitiveComponent>> Moved;
	/** Tiles of the navmesh were yet to be built at the last Read, so missing floor may not have been deleted. */
	bool bFloorWasStreamingIn = false;
};
