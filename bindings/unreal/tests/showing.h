// Tests of what the player sees of a guard: its body and head, its cone and its meter. They are part of plugin.cpp's program.
#pragma once

#include "HunchMeterComponent.h"
#include "HunchSightConeComponent.h"
#include "expect.h"
#include "game.h"

inline double DegreesBetween(double A, double B) { return std::fabs(std::remainder(A - B, 360)); }

// The guard patrols a wide room, with and without the engine turning its body too.
inline void ABodyFacesItsPathWhileItsHeadLooksAside() {
    for (const bool bOrients : {false, true}) {
        FGame Game;
        for (const double X : {0, 1000}) Game.NavMesh.StandInTiles.push_back({At(X, 400), At(X, 1400), At(X + 1000, 1400), At(X + 1000, 400)});
        UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
        APawn &Pawn = *Cast<APawn>(Guard.GetOwner());
        Pawn.StandInMovement.bOrientRotationToMovement = bOrients;
        USceneComponent &Head = Game.Add<USceneComponent>(Pawn);
        Head.StandInPath = L"Head", Guard.Head = L"head";
        Game.Play(0);
        int Walking = 0, Crabbing = 0, Glancing = 0;
        for (int Frame = 0; Frame < 3600; Frame++) {
            Game.Frames(1);
            const double HeadYaw = Head.GetComponentRotation().Yaw;
            EXPECT(DegreesBetween(HeadYaw, Pawn.StandInYaw + Guard.Posture.HeadYaw) < 0.01);
            if (Guard.Speed == 0) continue;
            const double Path = Guard.DesiredVelocity.Rotation().Yaw;
            Walking++, Crabbing += DegreesBetween(Pawn.StandInYaw, Path) > 30, Glancing += DegreesBetween(HeadYaw, Path) > 30;
        }
        EXPECT(Walking > 1000 && Crabbing < Walking / 5 && Glancing > Crabbing + Walking / 20 && Logged.empty());
    }
}

inline void AHeadThatIsMissingOrCarriesTheGuardIsLoggedOnceAndNotTurned() {
    for (const bool bIsMisspelt : {true, false}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
        USceneComponent &Head = Game.Add<USceneComponent>(*Guard.GetOwner());
        Head.StandInPath = L"Head", Guard.Head = bIsMisspelt ? L"Haed" : L"Head";
        Guard.StandInParent = bIsMisspelt ? nullptr : &Head;
        Game.Play(5);
        EXPECT(LoggedOnly(L"Head: no component") && Head.StandInYaw == 0 && Along(Guard) > 200);
    }
}

inline void AGuardSeesWhereItsHeadPoints() {
    for (const float HeadYaw : {0.0f, 90.0f, -90.0f}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Sentry(100);
        Guard.GetOwner()->StandInYaw = -90;
        Game.Player(900);
        Game.Play(0);
        for (int Frame = 0; Frame < 10; Frame++) Guard.Posture.HeadYaw = HeadYaw, Game.Frames(1);
        EXPECT((Guard.Meter > 0) == (HeadYaw == 90));
    }
}

inline void AGuardWithNoHeadMayTurnItsWholeBody() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    UCharacterMovementComponent &Movement = Cast<APawn>(Guard.GetOwner())->StandInMovement;
    Movement.bOrientRotationToMovement = true;
    Guard.bFacesPath = false;
    Game.Play(2);
    EXPECT(!Movement.bOrientRotationToMovement && Guard.Posture.HeadYaw == 0 && Along(Guard) > 200);
    EXPECT(Guard.TakeOver(true) && (Game.Play(0.1), Movement.bOrientRotationToMovement));
}

// How far along the hall a layer of a display reaches, after a frame.
inline std::pair<double, double> Reach(UProceduralMeshComponent &Display, int Section) {
    Display.TickComponent(0, LEVELTICK_All, nullptr);
    double Least = HUGE_VAL, Most = -HUGE_VAL;
    for (const FVector &Corner : Display.StandInCorners[Section])
        Least = std::min(Least, Corner.X - At(0).X), Most = std::max(Most, Corner.X - At(0).X);
    return {Least, Most};
}

inline void AConeIsCutByWallsAndDoorsAndFaintInTallGrass() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bTurnsOwner = false;
    UHunchSightConeComponent &Cone = Game.Add<UHunchSightConeComponent>(*Guard.GetOwner());
    Game.Wall(1300);
    UHunchFixtureComponent &Grass = Game.Fixture(EHunchFixtureKind::Screen, 900);
    Grass.GetOwner()->StandInPlace = At(900, 200, 60);
    Grass.Size = {800, 500, 120}, Grass.Opacity = 0.8f;
    EXPECT(Reach(Cone, 0).second < 0);
    Game.Play(0.1);
    EXPECT(Reach(Cone, 0).second > 400 && Reach(Cone, 1).first > 400 && Reach(Cone, 1).second > 900);
    EXPECT(Reach(Cone, 0).second < 1400 && Reach(Cone, 1).second < 1400);
    EXPECT(Cone.StandInMaterials[1]->StandInColour.A < Cone.StandInMaterials[0]->StandInColour.A);
    for (const FVector &Corner : Cone.StandInCorners[0]) EXPECT(std::fabs(Corner.Z - At(0).Z - 5) < 1);
    Game.Fixture(EHunchFixtureKind::Door, 400);
    Game.Play(0.1);
    EXPECT(Reach(Cone, 0).second < 420 && Reach(Cone, 1).second < 420);
    EXPECT(Guard.Stun(9) && (Game.Play(0.1), Reach(Cone, 0).second < 0) && Logged.empty());
}

inline void ALowWallOrScreenHidesOnlySomeoneWhoCrouches() {
    for (const auto &[bIsScreen, bCrouches] : {std::pair{false, false}, {false, true}, {true, false}, {true, true}}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Sentry(100);
        Guard.bTurnsOwner = Guard.bMovesOwner = false;
        UHunchSightConeComponent &Cone = Game.Add<UHunchSightConeComponent>(*Guard.GetOwner());
        AActor &Counter = Game.Place<AActor>(500);
        Counter.StandInPlace = At(500, 200, 60);
        Game.AddBox(Counter, {10, 250, 60}).bStandInIsGlass = bIsScreen;
        if (bIsScreen) {
            UHunchFixtureComponent &Screen = Game.Add<UHunchFixtureComponent>(Counter);
            Screen.Kind = EHunchFixtureKind::Screen, Screen.Size = {20, 500, 120}, Screen.Opacity = 1;
        }
        Cast<APawn>(Game.Player(580).GetOwner())->StandInMovement.bStandInCrouches = bCrouches;
        Game.Play(1);
        EXPECT((Guard.Meter == 0) == bCrouches && Reach(Cone, 1).first < 580 && Reach(Cone, 1).second > 580);
    }
}

inline void AMeterFillsFacesTheViewAndTurnsRed() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bMovesOwner = false;
    UHunchMeterComponent &Bar = Game.Add<UHunchMeterComponent>(*Guard.GetOwner());
    // The view is along -Y, so its right is +X.
    GetMutableDefault<APlayerCameraManager>()->StandInView = {-30, -90, 0};
    Game.Play(0.1);
    EXPECT(Reach(Bar, 0).second < 0 && Reach(Bar, 1).second < 0);
    Game.Player(1200);
    Game.Play(0.5);
    EXPECT(Guard.Meter > 0 && Guard.Meter < 1 && std::fabs(Reach(Bar, 0).second - (70 + 60 * Guard.Meter)) < 0.1);
    EXPECT(std::fabs(Reach(Bar, 0).first - 70) < 0.1 && std::fabs(Reach(Bar, 1).second - 130) < 0.1);
    Game.Play(9);
    EXPECT(Reach(Bar, 0).second > 129.9 && Bar.StandInMaterials[0]->StandInColour.G == Bar.AlertColor.G && Logged.empty());
    Game.Spawn<UHunchMeterComponent>(100);
    EXPECT(LoggedOnly(L"no Hunch Guard"));
}

inline void TheOverlayCanShowOneStorey() {
    FGame Game;
    Game.NavMesh.StandInTiles.push_back({At(0, 0, 400), At(0, 400, 400), At(2000, 400, 400), At(2000, 0, 400)});
    Game.Sentry(100);
    AActor &Upstairs = *Game.Sentry(100).GetOwner();
    Upstairs.StandInPlace.Z += 400;
    Game.Player(10);
    Game.Hunch.bDrawDebug = true;
    const auto Drawn = [&] { return Game.World.StandInDrawn = 0, Game.World.StandInHighest = 0, Game.Frames(1), Game.World.StandInDrawn; };
    Game.Play(0);
    const int Both = Drawn();
    Game.Hunch.bDrawOneStorey = true;
    EXPECT(Drawn() < Both && Game.World.StandInDrawn > 0 && Game.World.StandInHighest < At(0).Z + 400);
    Game.Hunch.StoreyActor = &Upstairs;
    EXPECT(Drawn() < Both && Game.World.StandInHighest >= At(0).Z + 400);
}

inline void TestShowing() {
    ABodyFacesItsPathWhileItsHeadLooksAside();
    AHeadThatIsMissingOrCarriesTheGuardIsLoggedOnceAndNotTurned();
    AGuardSeesWhereItsHeadPoints();
    AGuardWithNoHeadMayTurnItsWholeBody();
    AConeIsCutByWallsAndDoorsAndFaintInTallGrass();
    ALowWallOrScreenHidesOnlySomeoneWhoCrouches();
    AMeterFillsFacesTheViewAndTurnsRed();
    TheOverlayCanShowOneStorey();
}
