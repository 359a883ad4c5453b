// Tests of the navmesh's links: jumps, smart links and teleporters. They are part of plugin.cpp's program.
#pragma once

#include "HunchTeleporterArea.h"
#include "baking.h"

inline dtOffMeshConnection LinkBetween(FVector From, FVector To) { return {{-From.X, From.Z, -From.Y, -To.X, To.Z, -To.Y}, true}; }

inline dtOffMeshConnection &AddLink(FGame &Game, FVector From, FVector To) {
    return Game.NavMesh.StandInDetour.StandInLinks[99] = LinkBetween(From, To);
}

inline void AGuardCrossesALinkByItsControllersMoveTo() {
    // The link is a jump across a gap or a ladder, and the move arrives, is cut short by a stun, or never ends.
    for (const int Case : {0, 1, 2, 3}) {
        FGame Game;
        const double X = Case == 1 ? 2020 : 2300, Z = Case == 1 ? 400 : 0;
        Game.NavMesh.StandInTiles.push_back({At(X, 0, Z), At(X, 400, Z), At(X + 1000, 400, Z), At(X + 1000, 0, Z)});
        const FVector To = At(X + 20, 200, Z);
        AddLink(Game, At(1980), To);
        UHunchGuardComponent &Guard = Game.Sentry(1500);
        APawn &Pawn = *Cast<APawn>(Guard.GetOwner());
        AAIController Controller;
        Pawn.StandInController = &Controller;
        Game.Play(0.1);
        EXPECT(Guard.SendTo(At(2900, 200, Z), true));
        Game.Play(2);
        EXPECT(Controller.StandInMoves.size() == 1 && Along(Guard) > 1800 && Along(Guard) < 2000);
        EXPECT(FVector::Dist2D(Controller.StandInMoves[0], To) < 100 && Controller.StandInMoves[0].Z == To.Z);
        if (Case == 2) EXPECT(Guard.Stun(60));
        if (Case == 3) EXPECT(Guard.SendTo(At(100), true));
        if (Case < 2) Pawn.StandInPlace = Controller.StandInMoves[0] + FVector(0, 0, 90), Controller.bStandInMoves = false;
        Game.Play(Case == 3 ? 20 : 5);
        EXPECT(!Controller.bStandInMoves && Controller.StandInMoves.size() == 1);
        EXPECT(Case == 2 || std::fabs(Along(Guard) - (Case == 3 ? 100 : 2900)) < 50);
    }
}

inline void ASmartLinkCountsOnlyWhileItIsEnabled() {
    FGame Game;
    Game.AddTile(2200);
    dtOffMeshConnection &Link = AddLink(Game, At(1950), At(2250));
    Game.Sentry(100);
    for (const bool bIsEnabled : {false, true, false}) {
        Link.bStandInIsEnabled = bIsEnabled;
        Game.Play(3);
        const FHunchBakeReport Report = Game.Hunch.GetBakeReport();
        EXPECT(Lists(Report.Skipped, L"disabled") != bIsEnabled && Lists(Report.Notes, L"island") != bIsEnabled);
    }
    EXPECT(Game.Hunch.OnBakeFinished.Count == 3);
}

inline void TheLevelFollowsTheNavMesh() {
    FGame Game;
    Game.NavMesh.StandInTiles.clear();
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bUseProfile = true;
    Guard.Profile.SearchTime = 60;
    Game.Frames(200);
    EXPECT(LoggedOnly(L"Nav Mesh Bounds Volume"));
    Game.AddTile(0);
    Game.Frames(200);
    auto &Rebuilt = Game.World.StandInNavigation.OnNavigationGenerationFinishedDelegate;
    Rebuilt.Broadcast(&Game.NavMesh);
    Game.Frames(200);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 2);

    // A jump to a tile that touches no other.
    Game.AddTile(1200);
    AddLink(Game, At(950), At(1250)).bStandInBothWays = false;
    Rebuilt.Broadcast(&Game.NavMesh);
    Game.Frames(200);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 3 && Game.Hunch.RaiseAlarm({}, At(2100)));
    Game.Play(8);
    EXPECT(Along(Guard) > 1200);
    Game.Hunch.Rebake();
    Game.Play(0);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 4 && Logged.empty());
}

// The hall, and a teleporter from its end to a vault that is 60 m along and 5 m up.
template <class TArea> struct FVaultGame : FGame {
    TArea Area;
    UClass AreaClass;
    AAIController Controller;
    dtOffMeshConnection &Link = AddLink(*this, At(1900), At(6100, 200, 500));
    UHunchGuardComponent &Guard = Sentry(1500);
    APawn &Pawn = *Cast<APawn>(Guard.GetOwner());

    FVaultGame() {
        NavMesh.StandInTiles.push_back({At(6000, 0, 500), At(6000, 400, 500), At(7000, 400, 500), At(7000, 0, 500)});
        AreaClass.StandInDefault = &Area;
        NavMesh.StandInAreas[1] = &AreaClass;
        Link.StandInArea = 1;
        Pawn.StandInController = &Controller;
    }
};

template <class TArea> void AGuardIsPutAtATeleportersExit(bool bIsForGuards) {
    FVaultGame<TArea> Game;
    Game.Play(0.1);
    for (const FVector Place : {At(6800, 200, 500), At(1000)}) {
        EXPECT(Game.Guard.SendTo(Place, true));
        for (int Frame = 0; Frame < 360; Frame++) {
            Game.Frames(1);
            EXPECT(Along(Game.Guard) < 2000 || (bIsForGuards && Along(Game.Guard) > 6000));
        }
        EXPECT(!bIsForGuards || (FVector::Dist2D(Game.Guard.GetFeet(), Place) < 50 && Game.Guard.GetFeet().Z == Place.Z));
    }
    EXPECT(Game.Pawn.StandInTeleports == (bIsForGuards ? 2 : 0) && Game.Controller.StandInMoves.empty());
}

inline void AJumpEndsBeforeTheTeleporterThatItLandsIn() {
    FVaultGame<UHunchTeleporterArea> Game;
    Game.AddTile(-1300);
    Game.NavMesh.StandInDetour.StandInLinks[98] = LinkBetween(At(-350), At(50));
    Game.Link = LinkBetween(At(50), At(6100, 200, 500));
    Game.Link.StandInArea = 1;
    Game.Pawn.StandInPlace = At(-700, 200, 90);
    Game.Play(0.1);
    EXPECT(Game.Guard.SendTo(At(6800, 200, 500), true));
    Game.Play(2);
    EXPECT(Game.Controller.StandInMoves.size() == 1);
    Game.Pawn.StandInPlace = Game.Controller.StandInMoves[0] + FVector(-30, 0, 90);
    Game.Frames(5);
    EXPECT(Game.Guard.bTeleports && Game.Pawn.StandInTeleports == 0);
    Game.Controller.bStandInMoves = false;
    Game.Play(4);
    EXPECT(Game.Pawn.StandInTeleports == 1 && std::fabs(Along(Game.Guard) - 6800) < 50);
}

inline void AGameThatMovesItsGuardsIsToldOfATeleporter() {
    FVaultGame<UHunchTeleporterArea> Game;
    Game.Play(0.1);
    EXPECT(Game.Guard.SendTo(At(6800, 200, 500), true));
    Game.Guard.bMovesOwner = false;
    for (int Frame = 0; Frame < 360 && !Game.Guard.bTeleports; Frame++) {
        Game.Pawn.AddMovementInput(Game.Guard.DesiredVelocity, 1.0f / 600);
        Game.Frames(1);
    }
    EXPECT(Game.Guard.bTeleports && FVector::Dist2D(Game.Guard.TeleportExit, At(6100)) < 100 && Along(Game.Guard) < 2000);
}

inline void ABehaviourTreesMoveToTakesATeleporterAtOnce() {
    FVaultGame<UHunchTeleporterArea> Game;
    Game.Guard.bMovesOwner = false;
    Game.Guard.FinishMovesFor(60);
    Game.Pawn.StandInPlace = At(1890, 200, 90);
    Game.Controller.MoveToLocation(At(1900), 0, false);
    Game.Play(0.1);
    EXPECT(Game.Pawn.StandInTeleports == 0);
    Game.Controller.MoveToLocation(At(6100, 200, 500), 0, false);
    Game.Frames(5);
    EXPECT(Game.Pawn.StandInTeleports == 1 && Game.Guard.GetFeet() == At(6100, 200, 500) && Game.Controller.bStandInMoves);
}

inline void MakingALinkATeleporterChangesTheLevel() {
    FVaultGame<UHunchTeleporterArea> Game;
    UHunchLevelAsset Asset;
    AHunchLevel &Level = Game.Place<AHunchLevel>(0);
    Level.Asset = &Asset;
    Level.Bake();
    Game.Play(0.5);
    EXPECT(Level.WhyStale().IsEmpty() && Game.Hunch.OnBakeFinished.Count == 1);
    Game.Link.StandInArea = 63;
    Game.Frames(600);
    EXPECT(Level.WhyStale().Text.find(L"links") != std::wstring::npos && Game.Hunch.OnBakeFinished.Count == 2);
}

inline void TestLinks() {
    AGuardCrossesALinkByItsControllersMoveTo();
    ASmartLinkCountsOnlyWhileItIsEnabled();
    TheLevelFollowsTheNavMesh();
    AGuardIsPutAtATeleportersExit<UHunchTeleporterArea>(true);
    AGuardIsPutAtATeleportersExit<UHunchGuardsTeleporterArea>(true);
    AGuardIsPutAtATeleportersExit<UHunchTargetsTeleporterArea>(false);
    AJumpEndsBeforeTheTeleporterThatItLandsIn();
    AGameThatMovesItsGuardsIsToldOfATeleporter();
    ABehaviourTreesMoveToTakesATeleporterAtOnce();
    MakingALinkATeleporterChangesTheLevel();
}
