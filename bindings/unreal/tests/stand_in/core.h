// A stand-in for the parts of Unreal's Core and CoreUObject that the plugin uses, with just enough behaviour to run it.
// It has the engine's names and signatures and none of its code. It cannot show that the engine agrees.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <cwchar>
#include <cwctype>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

using uint8 = uint8_t;
using int32 = int32_t;
using uint32 = uint32_t;
using int64 = long long;
using uint64 = unsigned long long;
using TCHAR = wchar_t;

#define TEXT(text) L##text
#define UTF8_TO_TCHAR(text) (*FString::Widen(text))
#define TCHAR_TO_UTF8(text) FString::StandInNarrow(text).data()
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define HUNCH_API
#define HUNCH_LIBRARY_FILE "lib/hunch.dll"
#define PLATFORM_WINDOWS 1
#define UE_VERSION_OLDER_THAN(major, minor, patch) (STAND_IN_MINOR < minor)

// Each generated header defines STAND_IN_SUPER as the base of its one class.
#define GENERATED_BODY() friend struct FStandInNetDriver; public: using Super = STAND_IN_SUPER;
#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GET_MEMBER_NAME_CHECKED(Class, Member) ((void)sizeof(Class::Member), FName(L"" #Member))
#define SCENE_QUERY_STAT(Name) FName(L"" #Name)
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group) return TStatId();
#define IMPLEMENT_MODULE(Class, Name) void StartModule() { Class().StartupModule(); }
#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Most) extern int Name;
#define DEFINE_LOG_CATEGORY(Name) int Name;
#define UE_LOG(Category, Verbosity, ...) ((void)Category, Log(#Verbosity, {__VA_ARGS__}))

struct FString {
    std::wstring Text;
    FString(const TCHAR *From = L"") : Text(From) {}
    static FString Widen(const std::string &From) { return std::wstring(From.begin(), From.end()).c_str(); }
    static std::string StandInNarrow(std::wstring_view From) {
        std::string Narrow;
        for (const TCHAR Letter : From) Narrow += char(Letter);
        return Narrow;
    }
    static FString FromInt(int32 Number) { return std::to_wstring(Number).c_str(); }
    template <class... A> static FString Printf(const TCHAR *Format, A... Arguments) {
        TCHAR Room[200];
        return std::swprintf(Room, 200, Format, Arguments...), Room;
    }
    friend FString operator+(const FString &A, const FString &B) { return (A.Text + B.Text).c_str(); }
    template <class R> static FString Join(const R &Parts, const TCHAR *Between) {
        FString Whole;
        for (const FString &Part : Parts) Whole = Whole.IsEmpty() ? Part : Whole + Between + Part;
        return Whole;
    }
    FString TrimQuotes() const {
        return Text.size() > 1 && Text[0] == L'"' ? Text.substr(1, Text.size() - 2).c_str() : Text.c_str();
    }
    bool IsEmpty() const { return Text.empty(); }
    void ToLowerInline() { for (TCHAR &Letter : Text) Letter = TCHAR(std::towlower(wint_t(Letter))); }
    const TCHAR *operator*() const { return Text.c_str(); }
};
// As in the editor, a name keeps its case but ignores it in comparisons.
struct FName {
    std::wstring_view Text;
    FName(const TCHAR *From = L"None") : Text(From) {}
    bool IsNone() const { return !(*this != FName()); }
    FString ToString() const { return Text.data(); }
    void ToString(FString &Out) const { Out.Text = Text; }
    bool operator!=(const FName &Other) const { return wcscasecmp(Text.data(), Other.Text.data()) != 0; }
    bool operator==(const FName &Other) const { return !(*this != Other); }
    bool operator<(const FName &Other) const { return wcscasecmp(Text.data(), Other.Text.data()) < 0; }
};

// The warnings and errors, and the last argument of each message that is only displayed.
inline std::vector<std::wstring> Logged, Displayed;
inline void Log(std::string_view Verbosity, std::initializer_list<const TCHAR *> Parts) {
    if (Verbosity == "Display") Displayed.push_back(Parts.end()[-1]);
    if (Verbosity == "Log" || Verbosity == "Display") return;
    Logged.emplace_back();
    for (const TCHAR *Part : Parts) Logged.back() += std::wstring(Part) + L" ";
}

struct FRotator;
struct FVector {
    double X, Y, Z;
    FVector() = default;
    FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}
    FVector operator+(const FVector &V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    FVector operator-(const FVector &V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
    FVector operator*(const FVector &V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
    FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
    bool operator==(const FVector &V) const { return X == V.X && Y == V.Y && Z == V.Z; }
    FRotator Rotation() const;
    FString ToString() const { return FString::Printf(L"X=%.3f Y=%.3f Z=%.3f", X, Y, Z); }
    static double Dist2D(const FVector &A, const FVector &B) { return std::hypot(A.X - B.X, A.Y - B.Y); }
    static const FVector ZeroVector;
};
inline const FVector FVector::ZeroVector{0, 0, 0};
struct FRotator {
    double Pitch, Yaw, Roll;
    FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}
    static double NormalizeAxis(double Angle) { return std::remainder(Angle, 360); }
    FVector Vector() const {
        const double Up = Pitch / 180 * M_PI, Round = Yaw / 180 * M_PI;
        return {std::cos(Up) * std::cos(Round), std::cos(Up) * std::sin(Round), std::sin(Up)};
    }
};
inline FRotator FVector::Rotation() const {
    return {std::atan2(Z, std::hypot(X, Y)) * 180 / M_PI, std::atan2(Y, X) * 180 / M_PI, 0};
}
// It only moves and turns about the vertical.
struct FTransform {
    FVector StandInPlace;
    double StandInYaw;
    static FVector StandInTurn(const FVector &V, double Yaw) {
        const FVector To = FRotator(0, Yaw, 0).Vector();
        return {V.X * To.X - V.Y * To.Y, V.X * To.Y + V.Y * To.X, V.Z};
    }
    FVector TransformPosition(const FVector &V) const { return StandInTurn(V, StandInYaw) + StandInPlace; }
    FVector InverseTransformPosition(const FVector &V) const { return StandInTurn(V + StandInPlace * -1, -StandInYaw); }
};
struct FBox {
    uint8 IsValid;
    FVector Min{0, 0, 0}, Max{0, 0, 0};
    static FBox BuildAABB(const FVector &Origin, const FVector &Extent) { return {1, Origin + Extent * -1, Origin + Extent}; }
};
struct FColor {
    uint8 R, G, B;
    static const FColor Red, Green, Yellow, Orange, Cyan, White;
};
inline const FColor FColor::Red{255, 0, 0}, FColor::Green{0, 255, 0}, FColor::Yellow{255, 255, 0}, FColor::Orange{255, 160, 0},
    FColor::Cyan{0, 255, 255}, FColor::White{255, 255, 255};
struct FMath {
    template <class T> static T Max(T A, T B) { return A < B ? B : A; }
    template <class T> static T Max3(T A, T B, T C) { return Max(A, Max(B, C)); }
    template <class T> static T Clamp(T X, T Least, T Most) { return X < Least ? Least : X < Most ? X : Most; }
};
struct FGuid { FGuid(uint32, uint32, uint32, uint32) {} };
// It stands for a file that is being loaded. A file that has no custom version gives -1.
struct FArchive {
    int32 StandInVersion;
    bool IsLoading() const { return true; }
    bool IsPersistent() const { return true; }
    void UsingCustomVersion(const FGuid &) {}
    int32 CustomVer(const FGuid &) const { return StandInVersion; }
};
struct TStatId {};

template <class T> class TArray {
    std::vector<T> Items;

public:
    TArray() = default;
    TArray(std::initializer_list<T> List) : Items(List) {}
    TArray(const T *First, int32 Count) : Items(First, First + Count) {}
    int32 Num() const { return int32(Items.size()); }
    void Add(const T &Item) { Items.push_back(Item); }
    void SetNum(int32 Count) { Items.resize(size_t(Count)); }
    void Reset() { Items.clear(); }
    void Append(const T *First, int32 Count) { Items.insert(end(), First, First + Count); }
    const T *GetData() const { return Items.data(); }
    template <class F> bool ContainsByPredicate(F Is) const { return std::any_of(begin(), end(), Is); }
    T &operator[](int32 Index) { return Items.at(size_t(Index)); }
    const T &operator[](int32 Index) const { return Items.at(size_t(Index)); }
    auto begin() { return Items.begin(); }
    auto end() { return Items.end(); }
    auto begin() const { return Items.begin(); }
    auto end() const { return Items.end(); }
};
template <class T> class TSet {
    std::vector<T> Items;

public:
    int32 Num() const { return int32(Items.size()); }
    bool Contains(const T &Item) const { return std::find(Items.begin(), Items.end(), Item) != Items.end(); }
    TArray<T> Array() const { return {Items.data(), Num()}; }
    void Add(const T &Item) { if (!Contains(Item)) Items.push_back(Item); }
    void Reset() { Items.clear(); }
};
template <class K, class V> class TMap {
    struct FPair { K Key; V Value; };
    std::vector<FPair> Pairs;

public:
    const V *Find(const K &Key) const {
        for (const FPair &Pair : Pairs) if (!(Pair.Key != Key)) return &Pair.Value;
        return nullptr;
    }
    void Add(const K &Key, const V &Value) { Pairs.push_back({Key, Value}); }
};

class UWorld;
class UClass;
class UEnum;
struct FPropertyChangedEvent;
struct FObjectInitializer {
    static FObjectInitializer &Get() { static FObjectInitializer One; return One; }
};
enum EObjectFlags { RF_NoFlags = 0, RF_WasLoaded = 0x80000 };
class UObject {
public:
    virtual ~UObject() = default;
    virtual void PostInitProperties() {}
    virtual void PostEditChangeProperty(FPropertyChangedEvent &) {}
    virtual void Serialize(FArchive &) {}
    bool Modify() { return bStandInIsDirty = true; }
    bool TryUpdateDefaultConfigFile(const FString &, bool) { return bStandInWroteConfig = true; }
    bool IsEditorOnly() const { return bStandInIsEditorOnly; }
    FName GetFName() const { return StandInPath.c_str(); }
    FString GetName() const { return StandInPath.c_str(); }
    UWorld *GetWorld() const { return StandInWorld; }
    FString GetPathName() const { return StandInPath.c_str(); }
    UClass *GetClass() const { return StandInClass; }
    bool HasAnyFlags(EObjectFlags Flags) const { return StandInFlags & Flags; }

    std::wstring StandInPath = L"Somebody";
    UClass *StandInClass = nullptr;
    EObjectFlags StandInFlags = RF_NoFlags;
    UWorld *StandInWorld = nullptr;
    bool bStandInGarbage = false, bStandInIsDirty = false, bStandInWroteConfig = false, bStandInIsEditorOnly = false;
};
class UClass : public UObject {
public:
    UObject *GetDefaultObject() const { return StandInDefault; }

    UObject *StandInDefault = nullptr;
};
inline bool IsValid(const UObject *Object) { return Object && !Object->bStandInGarbage; }
template <class T> T *Cast(UObject *Object) { return dynamic_cast<T *>(Object); }
template <class T> const T *Cast(const UObject *Object) { return dynamic_cast<const T *>(Object); }
template <class T> T *GetMutableDefault() { static T One; return &One; }
template <class T> const T *GetDefault() { return GetMutableDefault<T>(); }
template <class T> UEnum *StaticEnum() { return nullptr; }

template <class T> using TObjectPtr = T *;
template <class T> using TEnumAsByte = T;
template <class T> class TWeakObjectPtr {
    T *Object;

public:
    TWeakObjectPtr(T *To = nullptr) : Object(To) {}
    T *Get() const { return ::IsValid(Object) ? Object : nullptr; }
    T *operator->() const { return Get(); }
    bool IsValid() const { return Get(); }
    bool operator==(const TWeakObjectPtr &Other) const { return Get() == Other.Get(); }
};
template <class T> using TSharedPtr = TWeakObjectPtr<T>;

template <class... A> struct TStandInDelegate {
    std::function<void(A...)> Handler;
    int Count = 0;
    void Broadcast(A... Arguments) {
        Count++;
        if (Handler) Handler(Arguments...);
    }
    template <class T> void BindUObject(T *Object, void (T::*Method)(A...)) {
        Handler = [=](A... Arguments) { (Object->*Method)(Arguments...); };
    }
    template <class T> void AddUObject(T *Object, void (T::*Method)(A...)) { BindUObject(Object, Method); }
    void RemoveAll(const void *) { Handler = nullptr; }
};
#define AddUniqueDynamic BindUObject
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) using Name = TStandInDelegate<>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, a) using Name = TStandInDelegate<A>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, a, B, b) using Name = TStandInDelegate<A, B>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(Name, A, a, B, b, C, c) using Name = TStandInDelegate<A, B, C>

struct IModuleInterface { virtual void StartupModule() {} };
struct IPlugin : UObject { FString GetBaseDir() const { return L"Plugins/Hunch"; } };
struct IPluginManager {
    static IPluginManager Get() { return {}; }
    TSharedPtr<IPlugin> FindPlugin(const TCHAR *) { return GetMutableDefault<IPlugin>(); }
};
struct FPaths {
    static FString Combine(const FString &A, const FString &B, const FString &C) {
        return (A.Text + L"/" + B.Text + L"/" + C.Text).c_str();
    }
    static FString ConvertRelativePathToFull(const FString &Path) { return Path; }
    static FString ConvertRelativePathToFull(const FString &Base, const FString &Path) {
        return Path.Text[0] == L'/' ? Path : Base + L"/" + Path;
    }
    static inline FString StandInSaved = L"Saved/";
    static FString ProjectSavedDir() { return StandInSaved; }
};
// A path from the root is really written. Of the others, only the folder Saved can be written to.
struct FFileHelper {
    static inline std::string StandInWritten;
    static bool SaveArrayToFile(const TArray<uint8> &Array, const TCHAR *Filename) {
        StandInWritten.assign(Array.begin(), Array.end());
        if (Filename[0] == L'/') {
            const std::filesystem::path Path = FString::StandInNarrow(Filename);
            std::error_code Ignored;
            std::filesystem::create_directories(Path.parent_path(), Ignored);
            return bool(std::ofstream(Path, std::ios::binary) << StandInWritten);
        }
        return std::wstring_view(Filename).substr(0, 6) == L"Saved/";
    }
};
struct FConsoleCommandWithWorldAndArgsDelegate {
    void (*Run)(const TArray<FString> &, UWorld *);
    static FConsoleCommandWithWorldAndArgsDelegate CreateStatic(decltype(Run) Function) { return {Function}; }
};
struct FAutoConsoleCommandWithWorldAndArgs {
    static inline std::map<std::wstring, FConsoleCommandWithWorldAndArgsDelegate> StandInAll;
    FAutoConsoleCommandWithWorldAndArgs(const TCHAR *Name, const TCHAR *,
                                        const FConsoleCommandWithWorldAndArgsDelegate &Command) {
        StandInAll[Name] = Command;
    }
};
struct FPlatformProcess {
    static inline std::wstring StandInLibrary;
    static void *GetDllHandle(const TCHAR *Path) { return StandInLibrary == Path ? &StandInLibrary : nullptr; }
};
// Each look at the clock takes a tenth of a millisecond, so that no test depends on the machine.
struct FPlatformTime {
    static double Seconds() { static double Now = 0; return Now += 1e-4; }
};
