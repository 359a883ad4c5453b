// A stand-in for World Partition, in a world that is loaded up to some X. Members with StandIn in their names are for the tests.
#pragma once

#include "actors.h"

enum class EWorldPartitionRuntimeCellState : uint8 { Unloaded, Loaded, Activated };
struct FWorldPartitionStreamingQuerySource {
    FWorldPartitionStreamingQuerySource(const FVector &InLocation) : Location(InLocation) {}

    FVector Location;
    float Radius = 0;
    bool bUseGridLoadingRange = true;
    TArray<FName> DataLayers;
};

class UWorldPartitionSubsystem : public UObject {
public:
    bool IsStreamingCompleted(EWorldPartitionRuntimeCellState State, const TArray<FWorldPartitionStreamingQuerySource> &Sources,
                              bool) const {
        return State == EWorldPartitionRuntimeCellState::Activated && !Sources.ContainsByPredicate([&](const auto &Source) {
            const double Reach = Source.Location.X + (Source.bUseGridLoadingRange ? 25600 : Source.Radius);
            return Reach > StandInLoadedTo || (bStandInLayersAreLoading && Source.DataLayers.Num() > 0);
        });
    }

    double StandInLoadedTo = HUGE_VAL;
    bool bStandInLayersAreLoading = false;
};

enum class EDataLayerRuntimeState : uint8 { Unloaded, Loaded, Activated };
class UDataLayerInstance {
public:
    bool IsRuntime() const { return bStandInIsRuntime; }
    EDataLayerRuntimeState GetInitialRuntimeState() const { return StandInState; }
    const UDataLayerInstance *GetParent() const { return StandInParent; }

    EDataLayerRuntimeState StandInState = EDataLayerRuntimeState::Unloaded;
    const UDataLayerInstance *StandInParent = nullptr;
    bool bStandInIsRuntime = true;
};

// From 5.3 the engine calls this UDataLayerManager.
class FStandInDataLayers : public UObject {
public:
    static FStandInDataLayers *GetDataLayerManager(const UWorld *World);
    const TSet<FName> &GetEffectiveActiveDataLayerNames() const { return StandInActive; }

    TSet<FName> StandInActive;
};
#if UE_VERSION_OLDER_THAN(5, 3, 0)
using UDataLayerSubsystem = FStandInDataLayers;
#else
using UDataLayerManager = FStandInDataLayers;
#endif

// From 5.4 the engine calls this FWorldPartitionActorDescInstance.
struct FStandInActorDesc {
    enum EState { Unloaded, Deleted, HLOD };
    bool IsLoaded(bool bEvenIfPendingKill = false) const { return StandInState == Deleted && bEvenIfPendingKill; }
    bool GetActorIsRuntimeOnly() const { return StandInState == HLOD; }

    double StandInX;
    EState StandInState;
};
#if !UE_VERSION_OLDER_THAN(5, 4, 0)
enum class EWorldPartitionDataLayersLogicOperator : uint8 { Or, And };
#endif
class UWorldPartition {
public:
#if !UE_VERSION_OLDER_THAN(5, 4, 0)
    EWorldPartitionDataLayersLogicOperator GetDataLayersLogicOperator() const {
        return bStandInUsesAnd ? EWorldPartitionDataLayersLogicOperator::And : EWorldPartitionDataLayersLogicOperator::Or;
    }
#endif

    bool bStandInUsesAnd = false;
    std::vector<FStandInActorDesc> StandInActors;
};
struct FWorldPartitionHelpers {
#if UE_VERSION_OLDER_THAN(5, 4, 0)
    static void ForEachIntersectingActorDesc(
#else
    static void ForEachIntersectingActorDescInstance(
#endif
        UWorldPartition *Partition, const FBox &Box, std::function<bool(const FStandInActorDesc *)> Visit) {
        for (const FStandInActorDesc &Actor : Partition->StandInActors) {
            if (Actor.StandInX >= Box.Min.X && Actor.StandInX <= Box.Max.X) Visit(&Actor);
        }
    }
};
