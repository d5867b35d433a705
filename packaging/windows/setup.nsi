; The installer and the uninstaller. `build` gives PAYLOAD, KILOBYTES, VERSION and OUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

Name xlpoker
OutFile "${OUT}"
BrandingText "xlpoker ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName xlpoker
VIAddVersionKey FileDescription "xlpoker setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

; Always this folder, whatever /D says, so that what is deleted there can only be ours.
!define HOME "$LOCALAPPDATA\Programs\xlpoker"
!define WORKBOOKS "$DOCUMENTS\xlpoker"
!define MENU "$SMPROGRAMS\xlpoker"
!define ADDIN "$APPDATA\Microsoft\Excel\XLSTART\xlpoker.xlam"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\xlpoker"

; Exit codes. NSIS itself gives 1 for a cancelled run.
!define NOTHING_CHANGED 2
!define UNFINISHED 3

; A Python that has crashed can wait for ever, behind a report that nobody sees.
!define /ifndef PATIENCE_SECONDS 300
!define CREATE_NO_WINDOW 0x08000000

Var Report

!define MUI_WELCOMEPAGE_TITLE "Install xlpoker ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "xlpoker adds poker functions to Excel and LibreOffice Calc, and puts its workbooks in \
    your Documents folder. A workbook that you have changed is never replaced.$\n$\nIt is installed for you alone, and \
    needs no administrator and no internet connection.$\n$\nClose Excel and LibreOffice, then click Install."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "xlpoker is installed"
!define MUI_FINISHPAGE_TEXT "$Report"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Show the workbooks"
!define MUI_FINISHPAGE_RUN_FUNCTION ShowWorkbooks
!define MUI_PAGE_CUSTOMFUNCTION_SHOW MakeRoomForReport
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "xlpoker will be removed from Excel, LibreOffice and the folder below. Your \
    workbooks stay, but formulas in them that call xlpoker will stop calculating."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro GiveUp sentence
    SetOutPath "$TEMP"
    RMDir /r "$INSTDIR\new"
    RMDir "$INSTDIR"
    MessageBox MB_OK|MB_ICONEXCLAMATION "${sentence}" /SD IDOK
    SetErrorLevel ${NOTHING_CHANGED}
    Quit
!macroend

; Runs the command in $0, and leaves there its exit code, "error" or "timeout".
; nsExec's own time-out would leave the program running, and its files locked.
!macro RunWithTimeOut
    System::Call '*(i 104, &v100) p .r1' ; STARTUPINFO
    System::Call '*(p, p, i, i) p .r2' ; PROCESS_INFORMATION
    System::Call 'kernel32::CreateProcessW(p 0, w r0, p 0, p 0, i 0, i ${CREATE_NO_WINDOW}, p 0, p 0, p r1, p r2) i .r3'
    StrCpy $0 error
    ${If} $3 <> 0
        System::Call '*$2(p .r3, p .r4)'
        System::Call 'kernel32::WaitForSingleObject(p r3, i ${PATIENCE_SECONDS}000) i .r5'
        ${If} $5 = 0
            System::Call 'kernel32::GetExitCodeProcess(p r3, *i .r0)'
        ${Else}
            System::Call 'kernel32::TerminateProcess(p r3, i 1)'
            System::Call 'kernel32::WaitForSingleObject(p r3, i 10000)'
            StrCpy $0 timeout
        ${EndIf}
        System::Call 'kernel32::CloseHandle(p r3)'
        System::Call 'kernel32::CloseHandle(p r4)'
    ${EndIf}
    System::Free $1
    System::Free $2
!macroend

; Leaves the step's exit code or "timeout" in $0, and its sentences in $Report.
!macro RunStep folder step
    InitPluginsDir
    Delete "$PLUGINSDIR\report.txt"
    StrCpy $0 '"${folder}\python\python.exe" -m xlpoker_setup --report "$PLUGINSDIR\report.txt" ${step}'
    !insertmacro RunWithTimeOut
    StrCpy $Report ""
    ClearErrors
    FileOpen $1 "$PLUGINSDIR\report.txt" r
    ${DoUntil} ${Errors}
        FileReadUTF16LE $1 $2
        StrCpy $Report "$Report$2"
    ${Loop}
    FileClose $1
    ${If} $0 == timeout
        StrCpy $Report "xlpoker's Python gave no answer in ${PATIENCE_SECONDS} seconds, and was stopped."
    ${EndIf}
!macroend

; Sets $0 to the program's name if the file is in use.
!macro NoteIfHeld file program
    ${If} ${FileExists} "${file}"
        ClearErrors
        FileOpen $1 "${file}" a
        ${If} ${Errors}
            StrCpy $0 "${program}"
        ${EndIf}
        FileClose $1
    ${EndIf}
!macroend

!macro SharedFunctions prefix
    Function ${prefix}Begin
        StrCpy $INSTDIR "${HOME}"
        System::Call 'kernel32::CreateMutexW(p 0, i 0, w "xlpoker-setup") p .r0 ?e'
        Pop $0
        ${If} $0 = 183 ; ERROR_ALREADY_EXISTS
            MessageBox MB_OK "xlpoker's setup is already running. Finish or close that one first." /SD IDOK
            SetErrorLevel ${NOTHING_CHANGED}
            Quit
        ${EndIf}
    FunctionEnd

    Function ${prefix}WaitForPrograms
        ${Do}
            StrCpy $0 ""
            !insertmacro NoteIfHeld "$INSTDIR\python\python.exe" "LibreOffice, or one of xlpoker's own windows,"
            !insertmacro NoteIfHeld "${ADDIN}" Excel
            FindWindow $1 XLMAIN
            ${If} $1 P<> 0
                StrCpy $0 Excel
            ${EndIf}
            ${IfThen} $0 == "" ${|} Return ${|}
            ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$0 is running. Save your work and close it, \
                then click Retry.$\n$\nIf you can't find its window, click Cancel, restart Windows and try again. \
                Nothing has been changed." /SD IDCANCEL IDCANCEL`
                SetOutPath "$TEMP"
                RMDir /r "$INSTDIR\new"
                RMDir "$INSTDIR"
                SetErrorLevel ${NOTHING_CHANGED}
                Quit
            ${EndIf}
        ${Loop}
    FunctionEnd
!macroend
!insertmacro SharedFunctions ""
!insertmacro SharedFunctions un.

Function .onInit
    Call Begin
    ${IfNot} ${AtLeastWin10}
        !insertmacro GiveUp "xlpoker needs Windows 10 or later. Its portable workbooks work with nothing installed."
    ${EndIf}
FunctionEnd

; A full disk ends the unpacking here.
Function .onInstFailed
    SetOutPath "$TEMP"
    RMDir /r "$INSTDIR\new"
    RMDir "$INSTDIR"
FunctionEnd

Function MakeRoomForReport
    ; The page's own text box holds seven lines, so it takes the room above the check box, which moves down.
    System::Call '*(i 120, i 45, i 195, i 125) p .r0'
    System::Call 'user32::MapDialogRect(p $mui.FinishPage, p r0)'
    System::Call '*$0(i .r1, i .r2, i .r3, i .r4)'
    System::Free $0
    System::Call 'user32::MoveWindow(p $mui.FinishPage.Text, i r1, i r2, i r3, i r4, i 1)'
    IntOp $2 $2 + $4
    IntOp $4 $4 / 10
    System::Call 'user32::MoveWindow(p $mui.FinishPage.Run, i r1, i r2, i r3, i r4, i 1)'
FunctionEnd

Function ShowWorkbooks
    ExecShell open "${WORKBOOKS}"
FunctionEnd

; The new copy is tried beside the old, which stays whole until two renames replace it.
Function ReplaceProgram
    DetailPrint "Checking the new files"
    !insertmacro RunStep "$INSTDIR\new" trial
    ${If} $0 != 0
        !insertmacro GiveUp "xlpoker's Python won't run on this PC, so nothing has been changed. If your security \
            software blocked it, allow the folder $INSTDIR there, and run this again.$\n$\n$Report"
    ${EndIf}

    Call WaitForPrograms
    ClearErrors
    ${If} ${FileExists} "$INSTDIR\python\*"
        Rename "$INSTDIR\python" "$INSTDIR\new\old"
    ${EndIf}
    ${IfNot} ${Errors}
        Rename "$INSTDIR\new\python" "$INSTDIR\python"
    ${EndIf}
    ${If} ${Errors}
        Rename "$INSTDIR\new\old" "$INSTDIR\python"
        !insertmacro GiveUp "Another program is using the files in $INSTDIR, so nothing has been changed. Restart \
            Windows, and run this again."
    ${EndIf}
    RMDir /r "$INSTDIR\bin"
    RMDir /r "$INSTDIR\licences"
    CopyFiles /SILENT "$INSTDIR\new\bin" "$INSTDIR"
    CopyFiles /SILENT "$INSTDIR\new\licences" "$INSTDIR"
    RMDir /r "$INSTDIR\new"
FunctionEnd

Function ListInWindows
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${LISTING}" DisplayName xlpoker
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
FunctionEnd

Function FillStartMenu
    RMDir /r "${MENU}"
    CreateDirectory "${MENU}"
    SetOutPath "${WORKBOOKS}" ; Each entry starts in this folder.
    CreateShortcut "${MENU}\Poker workbooks.lnk" "${WORKBOOKS}"
    CreateShortcut "${MENU}\Check xlpoker.lnk" "$INSTDIR\python\python.exe" "-m xlpoker_setup check"
    CreateShortcut "${MENU}\Add xlpoker to Excel and LibreOffice.lnk" "$INSTDIR\python\python.exe" \
        '-m xlpoker_setup add "${WORKBOOKS}"'
    CreateShortcut "${MENU}\xlpoker command prompt.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=$INSTDIR\bin;%PATH%"'
    CreateShortcut "${MENU}\xlpoker licences.lnk" "$INSTDIR\licences"
    CreateShortcut "${MENU}\Uninstall xlpoker.lnk" "$INSTDIR\uninstall.exe"
    SetOutPath "$TEMP"
FunctionEnd

Section
    Call WaitForPrograms
    RMDir /r "$INSTDIR\new"
    SetOutPath "$INSTDIR\new"
    File /r "${PAYLOAD}\*" ; Here, since the progress bar ignores what a function does.
    SetOutPath "$TEMP"
    Call ReplaceProgram
    Call ListInWindows
    Call FillStartMenu
    DetailPrint "Adding the functions and the workbooks"
    !insertmacro RunStep "$INSTDIR" 'add "${WORKBOOKS}"'
    ${IfThen} $Report == "" ${|} StrCpy $Report "The last step stopped unexpectedly." ${|}
    FileOpen $1 "$INSTDIR\setup.txt" w ; For a silent run, which shows nothing.
    FileWriteUTF16LE /BOM $1 "$Report"
    FileClose $1
    ${If} $0 != 0
        MessageBox MB_OK|MB_ICONEXCLAMATION "$Report" /SD IDOK
        StrCpy $Report "One step is unfinished. To repeat it, choose xlpoker > Add xlpoker to Excel and LibreOffice \
            in the Start menu."
        SetErrorLevel ${UNFINISHED}
    ${EndIf}
SectionEnd

Function un.onInit
    Call un.Begin
FunctionEnd

Section Uninstall
    SetOutPath "$TEMP"
    Call un.WaitForPrograms
    !insertmacro RunStep "$INSTDIR" remove
    ${If} $0 == ${UNFINISHED}
        MessageBox MB_OK|MB_ICONEXCLAMATION "$Report" /SD IDOK
    ${ElseIf} $0 != 0
        ; A damaged copy must still be removable. Its add-in could only give errors.
        Delete "${ADDIN}"
        DeleteRegKey HKCU "Software\VB and VBA Program Settings\xlpoker"
        MessageBox MB_OK "This copy of xlpoker was damaged. If you use LibreOffice, remove xlpoker there yourself, \
            under Tools > Extensions." /SD IDOK
    ${EndIf}
    RMDir /r "$INSTDIR\python"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\bin"
    RMDir /r "$INSTDIR\new"
    Delete "$INSTDIR\setup.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    RMDir /r "${MENU}"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
