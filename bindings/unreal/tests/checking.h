// Tests of the files that `hunch check` reads. They are part of plugin.cpp's program.
#pragma once

#include "HunchCore/CheckCommand.h"
#include "expect.h"
#include "game.h"

inline void EnterSaveForCheck(UWorld *World, std::initializer_list<const TCHAR *> Words = {}) {
    TArray<FString> Arguments;
    for (const TCHAR *Word : Words) Arguments.Add(Word);
    Displayed.clear();
    FAutoConsoleCommandWithWorldAndArgs::StandInAll.at(L"Hunch.SaveForCheck").Run(Arguments, World);
}

inline void ACheckNeedsPlayAPlayerAFloorAndAFolder() {
    FGame Game;
    EnterSaveForCheck(nullptr);
    EXPECT(LoggedOnly(L"Press Play"));
    Game.Sentry(100);
    EnterSaveForCheck(&Game.World);
    EXPECT(LoggedOnly(L"needs a player"));
    Game.Player(1500);
    EnterSaveForCheck(&Game.World, {L"/dev/null/Hall"});
    EXPECT(LoggedOnly(L"could not be written") && Displayed.empty());
    EnterSaveForCheck(&Game.World);
    EXPECT(Logged.empty() && Displayed.at(0).find(L"hunch check \"Saved/Hunch/Hall.hunchlevel\" --world") == 0);

    FGame Bare;
    Bare.NavMesh.StandInTiles.clear();
    Bare.Player(1500);
    FString CommandLine;
    EXPECT(!Bare.Hunch.SaveForCheck(L"", CommandLine) && CommandLine.IsEmpty() && !Logged.empty());
}

// The suite runs the command in command.sh, and looks for the mistake at the place in start.json.
inline void TheFilesAreMeasuredFromTheOriginThatIsLogged() {
    const std::string Folder = std::getenv("HUNCH_CHECK_FOLDER");
    FPaths::StandInSaved = FString::Widen(Folder + "/");
    FGame Game;
    Game.Sentry(150);
    Game.Player(550);
    EnterSaveForCheck(&Game.World, {L"\"Bert's", L"hall\""});
    FVector Origin{};
    EXPECT(std::swscanf(Displayed.at(1).c_str(), L"X=%lf Y=%lf Z=%lf", &Origin.X, &Origin.Y, &Origin.Z) == 3);
    const FVector Start = (At(550) + Origin * -1) * 0.01;
    std::ofstream(Folder + "/start.json") << "[" << Start.X << ", " << Start.Z << ", " << Start.Y << "]";
    std::ofstream(Folder + "/command.sh") << FString::StandInNarrow(Displayed[0]);
    EXPECT(Logged.empty() && std::filesystem::exists(Folder + "/Hunch/Bert's hall.hunchsave"));
}

inline void TestChecking() {
    EXPECT(hunch::unreal::as_one_word("it's $x", false) == "'it'\\''s $x'");
    EXPECT(hunch::unreal::as_one_word("it's $x", true) == "'it''s $x'");
    ACheckNeedsPlayAPlayerAFloorAndAFolder();
    TheFilesAreMeasuredFromTheOriginThatIsLogged();
}
