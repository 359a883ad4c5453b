#include "HunchStreaming.h"

#include "Engine/LevelStreaming.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Misc/EngineVersionComparison.h"
#include "NavigationSystem.h"
#include "WorldPartition/DataLayer/DataLayerInstance.h"
#include "WorldPartition/WorldPartition.h"
#include "WorldPartition/WorldPartitionHelpers.h"
#include "WorldPartition/WorldPartitionLevelStreamingDynamic.h"
#include "WorldPartition/WorldPartitionRuntimeCell.h"
#include "WorldPartition/WorldPartitionStreamingSource.h"
#include "WorldPartition/WorldPartitionSubsystem.h"

#if UE_VERSION_OLDER_THAN(5, 3, 0)
#include "WorldPartition/DataLayer/DataLayerSubsystem.h"
#else
#include "WorldPartition/DataLayer/DataLayerManager.h"
#endif
#if UE_VERSION_OLDER_THAN(5, 4, 0)
#include "WorldPartition/WorldPartitionActorDesc.h"
#else
#include "WorldPartition/WorldPartitionActorDescInstance.h"
#endif

/** The side of a cube that the engine is asked about, in centimetres. It is small beside World Partition's loading range. */
static constexpr double HunchCubeSide = 2000.0;

bool IsHunchFloorStreamingIn(UWorld& World)
{
	const bool bStreams = World.IsPartitionedWorld() || World.GetStreamingLevels().Num() > 0;
	return bStreams && World.IsGameWorld() && UNavigationSystemV1::IsNavigationBeingBuilt(&World);
}

#if WITH_EDITOR
/** A data layer is active only while the runtime layers above it are too. */
static bool DoesHunchLayerBeginActive(const UDataLayerInstance* Layer)
{
	for (; Layer; Layer = Layer->GetParent())
	{
		if (Layer->IsRuntime() && Layer->GetInitialRuntimeState() != EDataLayerRuntimeState::Activated)
		{
			return false;
		}
	}
	return true;
}

/** Whether an actor is in the game only while all of its runtime data layers are active, rather than any one. */
static bool DoHunchActorsNeedEveryLayer(UWorld& World)
{
#if UE_VERSION_OLDER_THAN(5, 4, 0)
	return false;
#else
	const UWorldPartition* Partition = World.GetWorldPartition();
	return Partition && Partition->GetDataLayersLogicOperator() == EWorldPartitionDataLayersLogicOperator::And;
#endif
}
#endif

bool IsHunchActorAbsentAtStart(const AActor& Actor)
{
#if WITH_EDITOR
	if (Actor.GetWorld()->IsGameWorld())
	{
		return false;
	}
	bool bHasActive = false, bHasInactive = false;
	for (const UDataLayerInstance* Layer : Actor.GetDataLayerInstances())
	{
		if (Layer->IsRuntime())
		{
			(DoesHunchLayerBeginActive(Layer) ? bHasActive : bHasInactive) = true;
		}
	}
	return bHasInactive && (!bHasActive || DoHunchActorsNeedEveryLayer(*Actor.GetWorld()));
#else
	return false;
#endif
}

static uint64_t HunchLevelName(const ULevelStreaming& Level)
{
	// A level instance has a made-up package, whose name differs between the editor and play.
	const FName Package = Level.PackageNameToLoad.IsNone() ? Level.GetWorldAssetPackageFName() : Level.PackageNameToLoad;
	FString Name = UWorld::RemovePIEPrefix(Package.ToString());
	Name.ToLowerInline();
	uint64_t Hash = 1;
	for (const TCHAR* Letter = *Name; *Letter; ++Letter)
	{
		Hash = hunch::unreal::mix(Hash, double(*Letter));
	}
	return Hash;
}

static bool IsHunchCubeLoadedInPlay(UWorld& World, const FVector& Centre)
{
	FWorldPartitionStreamingQuerySource Query(Centre);
	Query.bUseGridLoadingRange = false;
	Query.Radius = float(HunchCubeSide * std::sqrt(3.0) / 2.0);
#if UE_VERSION_OLDER_THAN(5, 3, 0)
	const UDataLayerSubsystem* Layers = UWorld::GetSubsystem<UDataLayerSubsystem>(&World);
#else
	const UDataLayerManager* Layers = UDataLayerManager::GetDataLayerManager(&World);
#endif
	if (Layers)
	{
		// A query leaves out the cells of any data layer that it does not name.
		Query.DataLayers = Layers->GetEffectiveActiveDataLayerNames().Array();
	}
	const UWorldPartitionSubsystem* Partition = UWorld::GetSubsystem<UWorldPartitionSubsystem>(&World);
	return Partition && Partition->IsStreamingCompleted(EWorldPartitionRuntimeCellState::Activated, {Query}, true);
}

/** The editor has no cells, and loads actors one by one. */
static bool IsHunchCubeLoadedInEditor(UWorld& World, const FVector& Centre)
{
	bool bIsLoaded = true;
#if WITH_EDITOR
	const auto Visit = [&](const auto* Actor)
	{
		// The editor never loads an HLOD, and it keeps a deleted actor's descriptor until the map is saved.
		bIsLoaded &= Actor->GetActorIsRuntimeOnly() || Actor->IsLoaded(true);
		return bIsLoaded;
	};
	const FBox Cube = FBox::BuildAABB(Centre, FVector(HunchCubeSide, HunchCubeSide, HunchCubeSide) * 0.5);
#if UE_VERSION_OLDER_THAN(5, 4, 0)
	FWorldPartitionHelpers::ForEachIntersectingActorDesc(World.GetWorldPartition(), Cube, Visit);
#else
	FWorldPartitionHelpers::ForEachIntersectingActorDescInstance(World.GetWorldPartition(), Cube, Visit);
#endif
#endif
	return bIsLoaded;
}

FHunchStreaming::FHunchStreaming(UWorld& InWorld) : World(InWorld)
{
	for (const ULevelStreaming* Level : World.GetStreamingLevels())
	{
		// A cell of World Partition is also hidden when its data layer is switched off, so its walls go by their places.
		if (!Level || Cast<UWorldPartitionLevelStreamingDynamic>(Level))
		{
			continue;
		}
		if (Level->GetLoadedLevel())
		{
			Names[Level->GetLoadedLevel()] = HunchLevelName(*Level);
		}
		// A level that is being hidden loses its walls over several frames, and is visible until the last.
		if (!Level->IsLevelVisible() || !Level->ShouldBeVisible())
		{
			Hidden.push_back(HunchLevelName(*Level));
		}
	}
}

uint64_t FHunchStreaming::NameOf(const ULevel* Level) const
{
	const auto Found = Names.find(Level);
	return Found != Names.end() ? Found->second : 0;
}

bool FHunchStreaming::IsHidden(uint64_t Name) const
{
	return std::find(Hidden.begin(), Hidden.end(), Name) != Hidden.end();
}

bool FHunchStreaming::IsLoaded(const hunch::unreal::Point& Place)
{
	if (!World.IsPartitionedWorld())
	{
		return true;
	}
	const auto Middle = [](double Along) { return (std::floor(Along / HunchCubeSide) + 0.5) * HunchCubeSide; };
	const FVector Centre(Middle(Place.X), Middle(Place.Y), Middle(Place.Z));
	const auto [Cube, bIsNew] = Cubes.try_emplace({Centre.X, Centre.Y, Centre.Z});
	if (bIsNew)
	{
		Cube->second = World.IsGameWorld() ? IsHunchCubeLoadedInPlay(World, Centre) : IsHunchCubeLoadedInEditor(World, Centre);
	}
	return Cube->second;
}
