// Tests of what a bake takes as floor and wall, of staleness, and of assets. They are part of plugin.cpp's program.
#pragma once

#include "HunchLevel.h"
#include "HunchLevelAsset.h"
#include "expect.h"
#include "game.h"

inline bool Lists(const TArray<FString> &Lines, const TCHAR *Words) {
    return Lines.ContainsByPredicate([&](const FString &Line) { return Line.Text.find(Words) != std::wstring::npos; });
}

// Whether a new sentry at 1 m spots a new player at 8 m.
inline bool SeesAcross(FGame &Game) {
    UHunchGuardComponent &Guard = Game.Sentry(100);
    UHunchTargetComponent &Player = Game.Player(800);
    Guard.bMovesOwner = false;
    Game.Play(2);
    const bool bSees = Guard.OnSpotted.Count > 0;
    Game.Destroy(Guard), Game.Destroy(Player);
    return bSees;
}

inline void ADoorsLeafIsNoWall() {
    FGame Game;
    UHunchFixtureComponent &Door = Game.Fixture(EHunchFixtureKind::Door, 500);
    UPrimitiveComponent &Leaf = Game.AddBox(*Door.GetOwner(), {5, 250, 300});
    EXPECT(!SeesAcross(Game));
    Door.DoorState = EHunchDoorState::Open;
    Leaf.Bounds.Origin = At(500, -300);
    EXPECT(SeesAcross(Game) && Game.Hunch.OnBakeFinished.Count == 1 && Logged.empty());
}

inline void TheReportSaysWhatIsAWallAndWhyTheRestIsNot() {
    const std::pair<const TCHAR *, void (*)(UPrimitiveComponent &)> Cases[] = {
        {nullptr, [](UPrimitiveComponent &) {}},
        {nullptr, [](UPrimitiveComponent &Box) { Box.Mobility = EComponentMobility::Static, Box.bStandInAffectsNavigation = false; }},
        {L"does not affect navigation", [](UPrimitiveComponent &Box) { Box.bStandInAffectsNavigation = false; }},
        {L"simulates physics", [](UPrimitiveComponent &Box) { Box.BodyInstance.bSimulatePhysics = true; }},
        {L"sight channel", [](UPrimitiveComponent &Box) { Box.bStandInIsGlass = true; }},
        {L"only in the editor", [](UPrimitiveComponent &Box) { Box.GetOwner()->bStandInIsEditorOnly = true; }},
        {L"part of a pawn", [](UPrimitiveComponent &Box) { Box.StandInType = ECC_Pawn; }},
    };
    for (const auto &[Reason, Change] : Cases) {
        FGame Game;
        Change(Game.Wall(500));
        Game.Wall(9000);
        EXPECT(SeesAcross(Game) == (Reason != nullptr));
        const FHunchBakeReport Report = Game.Hunch.GetBakeReport();
        EXPECT(Report.Walls.Num() == !Reason && Report.Skipped.Num() == !!Reason && !Report.Floor.IsEmpty());
        EXPECT(Reason ? Lists(Report.Skipped, Reason) : Lists(Report.Walls, L"Wall."));
        EXPECT(Report.Summary.Text.find(L"on 1 island from 2 polygons, 0 links") != std::wstring::npos);
    }
}

inline void AMovableWallCountsUntilItMovesOrGoes() {
    for (const int Case : {0, 1, 2, 3, 4}) {
        FGame Game;
        Game.World.bStandInIsPartitioned = Case == 1 || Case == 4;
        UPrimitiveComponent &Lorry = Game.Wall(500);
        EXPECT(!SeesAcross(Game));
        if (Case < 2) Lorry.Bounds.Origin = At(600);
        Lorry.bStandInCollides = Case != 2;
        Lorry.bStandInGarbage = Case >= 3;
        EXPECT(SeesAcross(Game));
        Lorry.Bounds.Origin = At(700);
        EXPECT(SeesAcross(Game) && Game.Hunch.OnBakeFinished.Count == 2 && Logged.empty());
    }
}

inline void AStaticWallCountsUntilItIsDestroyed() {
    FGame Game;
    UPrimitiveComponent &Wall = Game.Wall(500);
    Wall.Mobility = EComponentMobility::Static;
    EXPECT(!SeesAcross(Game));
    Wall.bStandInGarbage = true;
    EXPECT(SeesAcross(Game) && Game.Hunch.OnBakeFinished.Count == 2 && Logged.empty());
}

inline void WallsThatStreamInAreBakedAndThoseThatStreamOutAreKept() {
    FGame Game;
    Game.World.bStandInIsPartitioned = true;
    EXPECT(SeesAcross(Game));
    UPrimitiveComponent &Wall = Game.Wall(500);
    FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
    EXPECT(!SeesAcross(Game));
    Wall.bStandInGarbage = true;
    Game.World.StandInCells.StandInLoadedTo = At(0).X;
    Game.Wall(9000);
    FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
    EXPECT(!SeesAcross(Game) && Game.Hunch.OnBakeFinished.Count == 2 && Logged.empty());
}

inline void ANewWallHidesThePlayerBeforeItsBakeHasFinished() {
    // The wall streams in, streams in during another bake, or is spawned.
    for (const int Case : {0, 1, 2}) {
        FGame Game;
        Game.World.bStandInIsPartitioned = true;
        UHunchGuardComponent &Guard = Game.Sentry(100), &Watcher = Game.Sentry(600);
        Guard.bMovesOwner = Watcher.bMovesOwner = false;
        Watcher.Squad = L"Others";
        Game.Play(0.1);
        Game.Settings.BakeMilliseconds = 0;
        if (Case == 1) Game.Hunch.Rebake(), Game.Frames(2);
        Game.Wall(500);
        if (Case == 2) Game.Hunch.Rebake();
        else FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
        Game.Player(800);
        Game.Frames(50);
        EXPECT(Game.Hunch.GetStage().is_baking() && Guard.OnGlimpsed.Count == 0 && Watcher.OnSpotted.Count == 1);
        Game.Play(1);
        EXPECT(Guard.OnSpotted.Count == 0 && Game.World.StandInTraces.empty());
        // A guard keeps sight of the player as the traces begin again.
        FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
        Game.Wall(1500);
        Game.Frames(50);
        EXPECT(Watcher.OnSpotted.Count == 1 && Watcher.OnLost.Count == 0 && Logged.empty());
    }
}

// A baked hall with a sentry at 1 m. Its tests only let frames pass, as a game does that never calls the subsystem.
struct FRunningGame : FGame {
    UHunchGuardComponent &Guard = Sentry(100);

    FRunningGame() {
        Guard.bMovesOwner = false;
        Play(0.1);
    }
    UPrimitiveComponent &Thing(FVector Centre, FVector HalfSize) {
        AActor &Actor = Place<AActor>(0);
        Actor.StandInPlace = Centre;
        return AddBox(Actor, HalfSize);
    }
    int Bakes() {
        for (int Frame = 0; Frame < 40 || Hunch.GetStage().is_baking(); Frame++) Frames(1);
        return Hunch.OnBakeFinished.Count;
    }
};

inline void ASpawnedWallIsBakedUnasked() {
    void (*const Cases[])(FRunningGame &) = {
        [](FRunningGame &Game) { Game.Wall(500); },
        [](FRunningGame &Game) { Game.Wall(500).Mobility = EComponentMobility::Static; },
        // It rises out of the floor.
        [](FRunningGame &Game) {
            UPrimitiveComponent &Wall = Game.Wall(500);
            for (int Frame = 0; Frame <= 100; Frame++) Wall.Bounds.Origin = At(500, 200, 3 * Frame - 300), Game.Frames(1);
            EXPECT(Game.Hunch.OnBakeFinished.Count == 1 && !Game.Hunch.GetStage().is_baking());
        },
        // Its bricks are each as small as a pickup.
        [](FRunningGame &Game) {
            for (int Brick = 0; Brick < 16 * 8; Brick++) Game.Thing(At(500, 12.5 + Brick % 16 * 25, 12.5 + Brick / 16 * 25), {5, 13, 13});
        },
        // It is spawned while the world has no Hunch component.
        [](FRunningGame &Game) {
            Game.Guard.EndPlay(EEndPlayReason::Destroyed);
            Game.Wall(500);
            Game.Frames(60);
            static_cast<UActorComponent &>(Game.Guard).BeginPlay();
        },
    };
    for (const auto Build : Cases) {
        FRunningGame Game;
        Build(Game);
        EXPECT(Game.Bakes() == 2);
        Game.Player(800);
        Game.Frames(120);
        EXPECT(Game.Guard.OnGlimpsed.Count == 0 && Game.World.StandInTraces.empty() && Game.Bakes() == 2 && Logged.empty());
    }
}

inline void AWallOfTheMapCountsOnceItIsMadeSolid() {
    FGame Game;
    UPrimitiveComponent &Wall = Game.Wall(500);
    Wall.bStandInCollides = false;
    EXPECT(SeesAcross(Game));
    Wall.bStandInCollides = true;
    EXPECT(!SeesAcross(Game) && Game.Hunch.OnBakeFinished.Count == 2);
}

inline void ASpawnedWallHidesThePlayerBeforeItsBakeHasFinished() {
    FRunningGame Game;
    Game.Settings.BakeMilliseconds = 0;
    Game.Hunch.Rebake();
    Game.Frames(2);
    Game.Wall(500);
    Game.Frames(32);
    Game.Player(800);
    Game.Frames(40);
    EXPECT(Game.Hunch.GetStage().is_baking() && Game.Guard.OnGlimpsed.Count == 0);
}

inline void ProjectilesPickupsAndEffectsCauseNoBake() {
    FRunningGame Game;
    UPrimitiveComponent &Pickup = Game.Thing(At(400, 200, 120), {20, 20, 20}), &Boulder = Game.Thing(At(300), {80, 80, 80});
    Game.Wall(500).bStandInIsGlass = true;
    Game.Wall(600).BodyInstance.bSimulatePhysics = true;
    Game.Wall(9000);
    for (int Frame = 0; Frame < 120; Frame++) {
        // A shield that lasts for one frame.
        UPrimitiveComponent &Flash = Game.Wall(700);
        Boulder.Bounds.Origin = At(300 + 10 * Frame);
        // Nor does a look at the map for some other reason take them for walls.
        if (Frame == 60) Flash.bStandInGarbage = true, Game.World.StandInNavigation.OnNavigationGenerationFinishedDelegate.Broadcast(&Game.NavMesh);
        Game.Frames(1);
        Flash.bStandInGarbage = true;
        EXPECT(!Game.Hunch.GetStage().is_baking());
    }
    Boulder.bStandInGarbage = true;
    Game.Wall(1500);
    EXPECT(Game.Bakes() == 2 && Game.Hunch.GetBakeReport().Walls.Num() == 1 && Lists(Game.Hunch.GetBakeReport().Skipped, L"too small"));
    Pickup.bStandInGarbage = true;
    EXPECT(Game.Bakes() == 2 && Logged.empty());
}

inline void TheMapsOwnSmallThingsStayWalls() {
    FRunningGame Game;
    UPrimitiveComponent &Post = Game.Thing(At(500), {5, 5, 100});
    FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
    EXPECT(Game.Bakes() == 2 && Game.Hunch.GetBakeReport().Walls.Num() == 1);
    UActorComponent::GlobalCreatePhysicsDelegate.Broadcast(&Post);
    Game.Hunch.Rebake();
    EXPECT(Game.Bakes() == 3 && Game.Hunch.GetBakeReport().Walls.Num() == 1);
}

inline void ALevelThatDoesNotFollowSaysThatItIsStale() {
    FGame Game;
    Game.Settings.bFollowNavMesh = false;
    EXPECT(SeesAcross(Game) && !Game.Hunch.IsBakeStale());
    Game.Wall(500);
    Game.World.StandInNavigation.OnNavigationGenerationFinishedDelegate.Broadcast(&Game.NavMesh);
    EXPECT(SeesAcross(Game) && Game.Hunch.IsBakeStale() && LoggedOnly(L"a wall has been added"));
    Game.Hunch.Rebake();
    EXPECT(!SeesAcross(Game) && !Game.Hunch.IsBakeStale());
}

inline void AHillKeepsTheHeightOfItsDetailMesh() {
    FGame Game;
    Game.NavMesh.StandInDetour.StandInPeaks[1] = At(500, 200, 120);
    Game.Sentry(100);
    Game.Play(0);
    hunch::unreal::Stage &Stage = Game.Hunch.GetStage();
    std::vector<hunch::Vec3> Room;
    double Highest = 0;
    for (const hunch::Vec3 Node : *Stage.level.positions(Room))
        Highest = std::max(Highest, Stage.space.outward<FVector>(Node).Z - At(0).Z);
    EXPECT(Highest > 80 && Highest < 121 && Game.Hunch.GetBakeReport().Notes.Num() == 0);
}

inline void GuardsStartOnADraftThatNeedsNoTraces() {
    FGame Game;
    int Traces = 0;
    Game.World.StandInWall = [&](FVector, FVector) { return Traces++, false; };
    Game.Sentry(100);
    for (int Frame = 0; Frame < 100 && !Game.Hunch.IsRunning(); Frame++) Game.Frames(1);
    EXPECT(Game.Hunch.IsRunning() && Traces == 0);
    Game.Play(1);
    EXPECT(Traces > 0 && Game.Hunch.OnBakeFinished.Count == 2);
}

// A hall with a wall across it, and a Hunch Level actor.
struct FMappedGame : FGame {
    UPrimitiveComponent &Partition = Wall(500);
    AHunchLevel &Level = Place<AHunchLevel>(0);
    int Traces = 0;

    explicit FMappedGame(UHunchLevelAsset *Asset) {
        Level.Asset = Asset;
        World.StandInWall = [this](FVector, FVector) { return Traces++, false; };
    }
};

inline UHunchLevelAsset BakedAsset() {
    UHunchLevelAsset Asset;
    FMappedGame Editor(nullptr);
    Editor.Level.Bake();
    EXPECT(LoggedOnly(L"pick an Asset"));
    Editor.Level.Asset = &Asset;
    FScopedSlowTask::bStandInCancels = true;
    Editor.Level.Bake();
    Editor.Level.CheckForErrors();
    EXPECT(LoggedOnly(L"has not been baked") && !Asset.bStandInIsDirty);
    FScopedSlowTask::bStandInCancels = false;
    Editor.Level.Bake();
    Editor.Level.CheckForErrors();
    EXPECT(Asset.bStandInIsDirty && Asset.Report.Walls.Num() == 1 && Logged.empty());
    return Asset;
}

inline void AnAssetSparesTheGameItsBake() {
    UHunchLevelAsset Asset = BakedAsset();
    TArray<uint8> State;
    // The game begins plainly, with a command, with a restore, and with its wall and a tile not yet streamed in.
    for (const int Start : {0, 1, 2, 3}) {
        FMappedGame Game(&Asset);
        Game.World.bStandInIsPartitioned = Game.Partition.bStandInGarbage = Start == 3;
        Game.World.StandInCells.StandInLoadedTo = At(0).X;
        if (Start == 3) Game.NavMesh.StandInTiles.pop_back();
        UHunchGuardComponent &Guard = Game.Sentry(1900);
        EXPECT(Start != 1 || Guard.Stun(1));
        EXPECT(Start != 2 || Game.Hunch.RestoreState(State));
        Game.Frames(1);
        EXPECT(Game.Hunch.IsRunning() && Game.Hunch.GetBakeReport().Walls.Num() == 1 && Game.Hunch.SaveState(State));
        Game.Partition.bStandInGarbage = false;
        FWorldDelegates::LevelAddedToWorld.Broadcast(nullptr, &Game.World);
        EXPECT(!SeesAcross(Game) && Game.Traces == 0 && Game.Hunch.OnBakeFinished.Count == 1 && Logged.empty());
    }
}

inline void AStaleOrDamagedAssetIsNamedAndNotUsed() {
    const std::pair<const TCHAR *, void (*)(FMappedGame &)> Cases[] = {
        {L"a wall has", [](FMappedGame &Game) { Game.Partition.Bounds.Origin = At(1500); }},
        {L"a wall has", [](FMappedGame &Game) { Game.Partition.bStandInGarbage = true; }},
        {L"the navmesh", [](FMappedGame &Game) { Game.AddTile(2000); }},
        {L"settings", [](FMappedGame &Game) { Game.Settings.Spacing = 150; }},
        {nullptr, [](FMappedGame &Game) { Game.Level.Asset->Bytes.SetNum(40); }},
    };
    const UHunchLevelAsset Baked = BakedAsset();
    for (const auto &[Reason, Change] : Cases) {
        UHunchLevelAsset Asset = Baked;
        FMappedGame Game(&Asset);
        Change(Game);
        Game.Level.CheckForErrors();
        EXPECT(!Reason || LoggedOnly(Reason));
        Game.Sentry(100);
        Game.Frames(400);
        EXPECT(LoggedOnly(Reason ? Reason : L"cannot be used") && Game.Traces > 0 && Game.Hunch.IsRunning());
    }
}

inline void TestBaking() {
    ADoorsLeafIsNoWall();
    TheReportSaysWhatIsAWallAndWhyTheRestIsNot();
    AMovableWallCountsUntilItMovesOrGoes();
    AStaticWallCountsUntilItIsDestroyed();
    WallsThatStreamInAreBakedAndThoseThatStreamOutAreKept();
    ANewWallHidesThePlayerBeforeItsBakeHasFinished();
    ASpawnedWallIsBakedUnasked();
    AWallOfTheMapCountsOnceItIsMadeSolid();
    ASpawnedWallHidesThePlayerBeforeItsBakeHasFinished();
    ProjectilesPickupsAndEffectsCauseNoBake();
    TheMapsOwnSmallThingsStayWalls();
    ALevelThatDoesNotFollowSaysThatItIsStale();
    AHillKeepsTheHeightOfItsDetailMesh();
    GuardsStartOnADraftThatNeedsNoTraces();
    AnAssetSparesTheGameItsBake();
    AStaleOrDamagedAssetIsNamedAndNotUsed();
}
