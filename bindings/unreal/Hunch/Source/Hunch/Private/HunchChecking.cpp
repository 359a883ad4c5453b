// Writes the files that the command `hunch check` reads.

#include "HunchSubsystem.h"

#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "Misc/Paths.h"

THIRD_PARTY_INCLUDES_START
#include "HunchCore/CheckCommand.h"
THIRD_PARTY_INCLUDES_END

bool UHunchSubsystem::SaveForCheck(const FString& Path, FString& CommandLine)
{
	CommandLine = FString();
	if (!FindFirstTarget())
	{
		UE_LOG(LogHunch, Error, TEXT("A check needs a player. Give the player's pawn a Hunch Target."));
		return false;
	}
	TArray<uint8> State;
	std::vector<uint8_t> LevelBytes;
	const hunch::Result<> NotBaked(hunch::StatusCode::InvalidArgument, "world: cannot be checked, as it is not baked");
	if (!SaveState(State) || !Report(*this, Stage.level ? hunch::Result<>(Stage.level.save(LevelBytes)) : NotBaked))
	{
		return false;
	}
	const FString Folder = FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() + TEXT("Hunch"));
	const FString Name = Path.IsEmpty() ? UWorld::RemovePIEPrefix(GetWorld()->GetMapName()) : Path;
	const FString Stem = FPaths::ConvertRelativePathToFull(Folder, Name);
	if (!SaveBytes(TArray<uint8>(LevelBytes.data(), int32(LevelBytes.size())), Stem + TEXT(".hunchlevel")) ||
		!SaveBytes(State, Stem + TEXT(".hunchsave")))
	{
		return false;
	}
	const std::string Words = hunch::unreal::check_command(TCHAR_TO_UTF8(*Stem), PLATFORM_WINDOWS != 0);
	CommandLine = UTF8_TO_TCHAR(Words.c_str());
	const FString Origin = Stage.space.outward<FVector>({}).ToString();
	UE_LOG(LogHunch, Display, TEXT("Run: %s"), *CommandLine);
	UE_LOG(LogHunch, Display, TEXT("The report's (x, y, z) is Unreal's (100 x, 100 z, 100 y), from %s."), *Origin);
	return true;
}

static void HunchSaveForCheck(const TArray<FString>& Arguments, UWorld* World)
{
	if (UHunchSubsystem* Hunch = UWorld::GetSubsystem<UHunchSubsystem>(World))
	{
		// The console splits a path at its spaces, and keeps any quotes around it.
		FString CommandLine;
		Hunch->SaveForCheck(FString::Join(Arguments, TEXT(" ")).TrimQuotes(), CommandLine);
	}
	else
	{
		UE_LOG(LogHunch, Error, TEXT("Guards exist only in play. Press Play, and then enter Hunch.SaveForCheck."));
	}
}

static FAutoConsoleCommandWithWorldAndArgs GHunchSaveForCheck(
	TEXT("Hunch.SaveForCheck"),
	TEXT("In play, writes the files that `hunch check` reads, and logs that command. It may be given their path."),
	FConsoleCommandWithWorldAndArgsDelegate::CreateStatic(&HunchSaveForCheck));
