// Tests of the behaviour tree's service. They are part of plugin.cpp's program.
#pragma once

#include "BTService_Hunch.h"
#include "expect.h"
#include "game.h"

inline void TheServiceWritesTheBlackboard() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bMovesOwner = false;
    AActor *Player = Game.Player(500).GetOwner();
    UBTService_Hunch Service;
    Service.GoalKey.SelectedKeyName = L"Goal";
    Service.AwarenessKey.SelectedKeyName = L"Awareness";
    Service.TargetKey.SelectedKeyName = L"Target";
    UBehaviorTreeComponent Tree;
    UBlackboardComponent &Board = Tree.StandInBlackboard;
    Service.StandInTick(Tree);
    EXPECT(Board.StandInNumbers.empty());
    Tree.StandInController.StandInPawn = Cast<APawn>(Guard.GetOwner());
    Game.Play(0.5);
    Service.StandInTick(Tree);
    EXPECT(std::fabs(Board.StandInVectors.at(L"Goal").X - At(500).X) < 100 && Along(Guard) == 100);
    EXPECT(Board.StandInNumbers.at(L"Awareness") == 2 && Board.StandInObjects.at(L"Target") == Player);
    float SecondsLeft = 0;
    EXPECT(Game.Hunch.GetPhase(Guard.Squad, SecondsLeft) == EHunchPhase::Combat && SecondsLeft > 4);
    EXPECT(Guard.SendTo(At(200), true) && (Game.Play(0.2), Guard.Activity == EHunchActivity::Sent));
    EXPECT(Guard.Drive() && (Game.Play(0.1), Guard.Activity == EHunchActivity::Driven));
    Service.StandInTick(Tree);
    EXPECT(Board.StandInVectors.count(L"Goal") == 0 && Guard.Release());
    EXPECT(Guard.TakeOver(true));
    Game.Play(0.1);
    Service.StandInTick(Tree);
    EXPECT(Board.StandInVectors.count(L"Goal") == 0);
}

inline void AGuardArrivesThoughMoveToStopsShort() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    Guard.bMovesOwner = false;
    APawn &Pawn = *Cast<APawn>(Guard.GetOwner());
    AActor &Stop = Game.Place<AActor>(600);
    Stop.StandInPlace = At(600);
    Guard.Stops.Add({&Stop, 60});
    UBTService_Hunch Service;
    Service.GoalKey.SelectedKeyName = L"Goal";
    UBehaviorTreeComponent Tree;
    Tree.StandInController.StandInPawn = &Pawn;
    Game.Play(0);
    for (int Frame = 0; Frame < 360; Frame++) {
        if (Frame % 6 == 0) Service.StandInTick(Tree);
        // Move To, with its defaults.
        for (const auto &Goal : Tree.StandInBlackboard.StandInVectors) {
            if (Goal.first != L"Goal" || FVector::Dist2D(Goal.second, Pawn.StandInPlace) <= 5 + 1.1 * 42) continue;
            Pawn.AddMovementInput((Goal.second + Pawn.GetNavAgentLocation() * -1).Rotation().Vector(), Guard.Speed / 600);
        }
        Game.Frames(1);
    }
    EXPECT(Guard.Speed == 0 && std::fabs(Along(Guard) - 600) < 31 && Logged.empty());
}

inline void TestTrees() {
    TheServiceWritesTheBlackboard();
    AGuardArrivesThoughMoveToStopsShort();
}
