// A stand-in for Unreal's assets, versions of saved data, and the editor's progress bar and Map Check.
#pragma once

#include "core.h"

#define WITH_EDITOR 1
#define NSLOCTEXT(Space, Key, Text) FText::FromString(L"" Text)

struct FText {
    FString Text;
    static FText FromString(const FString &From) { return {From}; }
};
class UDataAsset : public UObject {};

struct FCustomVersionRegistration {
    FCustomVersionRegistration(FGuid, int32, const TCHAR *) {}
};

namespace EPropertyChangeType { enum Type { ValueSet, Interactive }; }
struct FPropertyChangedEvent { EPropertyChangeType::Type ChangeType = EPropertyChangeType::ValueSet; };

struct FScopedSlowTask {
    static inline bool bStandInCancels = false;
    FScopedSlowTask(float, const FText &) {}
    void MakeDialog(bool) {}
    void EnterProgressFrame(float) {}
    bool ShouldCancel() const { return bStandInCancels; }
};
struct FMessageLog {
    explicit FMessageLog(FName) {}
    void Warning(const FText &Message) { Logged.push_back(Message.Text.Text); }
};
