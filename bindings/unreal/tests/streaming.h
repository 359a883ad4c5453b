// Tests of assets in maps that are only partly loaded. They are part of plugin.cpp's program.
#pragma once

#include "baking.h"

// The mapped hall, and a yard 60 m along with a wall of its own and one that is always loaded.
struct FWideGame : FMappedGame {
    UPrimitiveComponent &YardWall = Wall(6500);
    ULevelStreaming Hall, Yard;

    FWideGame(UHunchLevelAsset *Asset, bool bIsPartitioned) : FMappedGame(Asset) {
        AddTile(6000);
        Wall(6800);
        World.bStandInIsPartitioned = bIsPartitioned;
        if (bIsPartitioned) return;
        Hall.StandInPackage = L"/Game/Hall", Yard.StandInPackage = L"/Game/Yard";
        World.StandInLevels = {&Hall, &Yard};
        Partition.GetOwner()->StandInLevel = &Hall.StandInLevel, YardWall.GetOwner()->StandInLevel = &Yard.StandInLevel;
    }
    // It takes the yard's wall away and perhaps its floor, without saying why.
    void RemoveYard(bool bAndItsFloor) {
        YardWall.bStandInGarbage = true;
        if (bAndItsFloor) NavMesh.StandInTiles.pop_back();
    }
    void SetYardLoaded(bool bIsLoaded) {
        Yard.bStandInIsVisible = bIsLoaded;
        World.StandInCells.StandInLoadedTo = bIsLoaded ? HUGE_VAL : At(4000).X;
        World.StandInPartition.StandInActors = {{At(500).X, FStandInActorDesc::HLOD}, {At(500).X, FStandInActorDesc::Deleted}};
        if (!bIsLoaded) World.StandInPartition.StandInActors.push_back({At(6500).X, FStandInActorDesc::Unloaded});
        FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &World);
    }
};

inline UHunchLevelAsset WideAsset(bool bIsPartitioned) {
    UHunchLevelAsset Asset;
    FWideGame Editor(&Asset, bIsPartitioned);
    Editor.World.bStandInIsEditor = true;
    Editor.Level.Bake();
    return Asset;
}

inline void MapCheckTellsWhatIsDeletedFromWhatIsUnloaded(bool bIsPartitioned) {
    UHunchLevelAsset Asset = WideAsset(bIsPartitioned);
    for (const bool bLacksFloor : {false, true}) {
        FWideGame Editor(&Asset, bIsPartitioned);
        Editor.World.bStandInIsEditor = true;
        Editor.RemoveYard(bLacksFloor);
        Editor.SetYardLoaded(true);
        Editor.Level.CheckForErrors();
        EXPECT(LoggedOnly(bLacksFloor ? L"the navmesh" : L"a wall has"));
        Editor.SetYardLoaded(false);
        EXPECT(Editor.Level.WhyStale().IsEmpty());
        Editor.Partition.bStandInGarbage = true;
        Editor.Level.CheckForErrors();
        EXPECT(LoggedOnly(L"a wall has"));
    }
}

inline void ADeletedWallHidesNobodyWhileTheRestIsUnloaded(bool bIsPartitioned) {
    UHunchLevelAsset Asset = WideAsset(bIsPartitioned);
    for (const bool bIsDeleted : {false, true}) {
        FWideGame Game(&Asset, bIsPartitioned);
        Game.Yard.StandInPackage = L"/Temp/Yard_LevelInstance_1", Game.Yard.PackageNameToLoad = L"/Game/UEDPIE_0_YARD";
        Game.RemoveYard(true);
        Game.SetYardLoaded(false);
        Game.Partition.bStandInGarbage = bIsDeleted;
        EXPECT(SeesAcross(Game) == bIsDeleted && (Game.Traces > 0) == bIsDeleted);
        EXPECT(bIsDeleted ? LoggedOnly(L"a wall has") : Logged.empty());
    }
}

inline void WhatWasDeletedIsMissedWhenItsPlaceStreamsIn(bool bIsPartitioned) {
    UHunchLevelAsset Asset = WideAsset(bIsPartitioned);
    for (const bool bLacksFloor : {false, true}) {
        FWideGame Game(&Asset, bIsPartitioned);
        Game.Sentry(100);
        Game.RemoveYard(bLacksFloor);
        Game.SetYardLoaded(false);
        Game.Play(0.5);
        EXPECT(Game.Traces == 0 && Game.Hunch.GetBakeReport().Walls.Num() == 3);
        Game.SetYardLoaded(true);
        Game.Play(0.5);
        EXPECT(Game.Hunch.GetBakeReport().Walls.Num() == (bLacksFloor ? 1 : 2) && Logged.empty());
    }
}

inline void FloorIsNotMissedUntilTheNavMeshIsBuilt(bool bIsPartitioned) {
    UHunchLevelAsset Asset = WideAsset(bIsPartitioned);
    FWideGame Game(&Asset, bIsPartitioned);
    Game.Sentry(100);
    Game.NavMesh.StandInTiles.pop_back();
    Game.World.StandInNavigation.bStandInBuilds = true;
    Game.Play(1);
    EXPECT(Game.Hunch.IsRunning() && Game.Traces == 0);
    Game.World.StandInNavigation.bStandInBuilds = false;
    Game.Play(1);
    EXPECT(Game.Traces > 0 && Logged.empty());
}

inline void AWallIsNotMissedWhileItsLevelIsBeingHidden() {
    UHunchLevelAsset Asset = WideAsset(false);
    FWideGame Game(&Asset, false);
    EXPECT(!SeesAcross(Game));
    Game.Hall.bStandInIsBeingHidden = Game.Partition.bStandInGarbage = true;
    EXPECT(!SeesAcross(Game) && Game.Traces == 0 && Logged.empty());
}

inline void AWallIsNotMissedWhileAnActiveDataLayerLoads() {
    UHunchLevelAsset Asset = WideAsset(true);
    FWideGame Game(&Asset, true);
    Game.World.StandInLayers.StandInActive.Add(L"Night");
    Game.World.StandInCells.bStandInLayersAreLoading = Game.Partition.bStandInGarbage = true;
    EXPECT(!SeesAcross(Game) && Game.Traces == 0 && Logged.empty());
}

inline void AnAssetHasTheWallsOfTheDataLayersThatAGameBeginsWith(bool bUsesAnd) {
    using EState = EDataLayerRuntimeState;
    const UDataLayerInstance Off, Loaded{EState::Loaded}, On{EState::Activated}, OfTheEditor{EState::Unloaded, nullptr, false};
    const UDataLayerInstance OnBelowOff{EState::Activated, &Off}, OnBelowTheEditors{EState::Activated, &OfTheEditor};
    const std::pair<TArray<const UDataLayerInstance *>, bool> Cases[] = {
        {{&On}, true},   {{&OfTheEditor}, true}, {{&OnBelowTheEditors}, true}, {{&On, &OfTheEditor, &OnBelowTheEditors}, true},
        {{&Off}, false}, {{&Loaded}, false},     {{&OnBelowOff}, false},       {{&OfTheEditor, &Off}, false},
        {{&Off, &On}, !bUsesAnd}, {{&On, &Loaded}, !bUsesAnd},
    };
    for (const auto &[Layers, bIsThere] : Cases) {
        UHunchLevelAsset Asset;
        {
            FMappedGame Editor(&Asset);
            Editor.World.bStandInIsEditor = Editor.World.bStandInIsPartitioned = true;
            Editor.World.StandInPartition.bStandInUsesAnd = bUsesAnd;
            Editor.Partition.GetOwner()->StandInLayers = Layers;
            Editor.Level.Bake();
            EXPECT(Editor.Level.WhyStale().IsEmpty() && Lists(Asset.Report.Skipped, L"data layer") != bIsThere);
            Editor.Partition.bStandInGarbage = true;
            Editor.World.StandInPartition.StandInActors = {{At(500).X, FStandInActorDesc::Unloaded}};
            EXPECT(Editor.Level.WhyStale().IsEmpty());
        }
        FMappedGame Game(&Asset);
        Game.World.bStandInIsPartitioned = true;
        Game.Partition.GetOwner()->StandInLayers = Layers;
        Game.Partition.bStandInGarbage = !bIsThere;
        EXPECT(SeesAcross(Game) != bIsThere && Game.Traces == 0 && Logged.empty());
        Game.Partition.bStandInGarbage = false;
        FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
        EXPECT(!SeesAcross(Game) && Logged.empty());
    }
}

inline void AWallGoesWithItsDataLayerButNotWithItsCell() {
    for (const bool bStreamsOut : {false, true}) {
        FGame Game;
        UWorldPartitionLevelStreamingDynamic Cell;
        UPrimitiveComponent &Wall = Game.Wall(500);
        Game.World.bStandInIsPartitioned = true;
        Game.World.StandInLevels = {&Cell};
        Wall.Mobility = EComponentMobility::Static, Wall.GetOwner()->StandInLevel = &Cell.StandInLevel;
        EXPECT(!SeesAcross(Game));
        Wall.bStandInGarbage = true, Cell.bStandInIsVisible = false;
        if (bStreamsOut) Game.World.StandInCells.StandInLoadedTo = At(0).X;
        EXPECT(SeesAcross(Game) != bStreamsOut && Logged.empty());
    }
}

inline void TestStreaming() {
    for (const bool bIsPartitioned : {false, true}) {
        MapCheckTellsWhatIsDeletedFromWhatIsUnloaded(bIsPartitioned);
        ADeletedWallHidesNobodyWhileTheRestIsUnloaded(bIsPartitioned);
        WhatWasDeletedIsMissedWhenItsPlaceStreamsIn(bIsPartitioned);
        FloorIsNotMissedUntilTheNavMeshIsBuilt(bIsPartitioned);
    }
    AWallIsNotMissedWhileItsLevelIsBeingHidden();
    AWallIsNotMissedWhileAnActiveDataLayerLoads();
    AnAssetHasTheWallsOfTheDataLayersThatAGameBeginsWith(false);
    if (!UE_VERSION_OLDER_THAN(5, 4, 0)) AnAssetHasTheWallsOfTheDataLayersThatAGameBeginsWith(true);
    AWallGoesWithItsDataLayerButNotWithItsCell();
}
