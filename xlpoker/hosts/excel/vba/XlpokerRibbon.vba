' The Poker tab. Python says what each click does, one step at a time, and gets each step's reply.
Option Explicit
Option Private Module

Private Const FOLDER_PICKER As Long = 4

Private closedPath As String
Private showsProgress As Boolean

Public Sub XlpokerRibbonClicked(ByVal control As Object)
    Dim reply As Variant, answer As Variant
    closedPath = ""
    reply = Array("start", control.Tag)
    Do
        If Not NextStep(reply, answer) Then
            HideProgress
            ShowMessage PythonProblem(), "xlpoker", vbExclamation
            Exit Do
        End If
        If answer(1) <> "progress" Then HideProgress
        If answer(1) = "end" Then Exit Do
        reply = TryStep(answer)
    Loop
    If Len(closedPath) > 0 Then TryStep Array("", "open", closedPath)
End Sub

Private Function NextStep(ByVal reply As Variant, ByRef answer As Variant) As Boolean
    Dim hadAlerts As Boolean
    On Error Resume Next ' Excel can refuse these settings, as it does in Protected View.
    Application.EnableCancelKey = xlDisabled ' Esc is for the dialogs. It must not strand a closed workbook.
    hadAlerts = Application.DisplayAlerts
    Application.DisplayAlerts = False ' Otherwise a long import brings up "waiting for another application".
    Application.Cursor = xlWait
    NextStep = AskPython(RIBBON_MODULE, RIBBON_FUNCTION, reply, answer)
    Application.Cursor = xlDefault
    Application.DisplayAlerts = hadAlerts
End Function

' A step is the dialogs' title, its kind, and then its arguments.
Private Function TryStep(ByVal asked As Variant) As Variant
    On Error GoTo Failed
    TryStep = Array("done")
    Select Case asked(1)
        Case "tell": ShowMessage asked(2), asked(0), vbInformation
        Case "warn": ShowMessage asked(2), asked(0), vbExclamation
        Case "confirm": If ShowMessage(asked(2), asked(0), vbOKCancel) <> vbOK Then TryStep = Array("cancelled")
        Case "yes or no": TryStep = YesOrNo(ShowMessage(asked(2), asked(0), vbYesNoCancel))
        Case "progress": TryStep = Progress(asked(2), asked(3))
        Case "type": TryStep = Array("done", InputBox(asked(2), asked(0)))
        Case "pick": TryStep = Picked(Application.GetOpenFilename(asked(3) & "," & asked(4) & ",All files,*.*", 1, asked(2), , asked(5) = "several"))
        Case "pick folder": TryStep = Picked(PickedFolder(asked(2)))
        Case "name": TryStep = Picked(Application.GetSaveAsFilename(asked(3), "Excel Workbook,*.xlsx", 1, asked(2)))
        Case "folder": TryStep = Array("done", Application.DefaultFilePath)
        Case "workbooks": TryStep = OpenWorkbooks()
        Case "open": closedPath = "": Application.Workbooks.Open asked(2)
        Case "copy": WorkbookAt(asked(2)).SaveCopyAs asked(3)
        Case "close": SaveAndClose WorkbookAt(asked(2)): closedPath = asked(2)
        Case "formula": TryStep = Array("done", FormulaIn(FirstOfArray(Application.ActiveCell)))
        Case "row": TryStep = SelectedRow(CLng(asked(2)))
        Case "recalculate": TryStep = Recalculated(asked(2))
        Case "evaluate": TryStep = Array("done", Evaluated(asked))
        Case "automatic": TryStep = Array("done", CalculatesAutomatically())
        Case Else: TryStep = Array("failed", "This add-in is older than xlpoker. Install xlpoker again")
    End Select
    Exit Function
Failed:
    TryStep = Array("failed", Err.Description)
End Function

Private Function YesOrNo(ByVal button As Long) As Variant
    YesOrNo = Array("cancelled")
    If button = vbYes Then YesOrNo = Array("done", "yes")
    If button = vbNo Then YesOrNo = Array("done", "no")
End Function

Private Function Progress(ByVal doing As String, ByVal percent As String) As Variant
    Progress = Array(IIf(EscapeIsDown(), "cancelled", "done"))
    showsProgress = True
    Application.StatusBar = Left$("xlpoker: " & percent & "% done. Hold Esc to cancel. " & doing, 255)
End Function

Private Sub HideProgress()
    On Error Resume Next
    If showsProgress Then Application.StatusBar = False
    showsProgress = False
End Sub

Private Function PickedFolder(ByVal title As String) As Variant
    Dim picker As Object
    Set picker = Application.FileDialog(FOLDER_PICKER)
    picker.Title = title
    PickedFolder = False
    If picker.Show Then PickedFolder = picker.SelectedItems(1)
End Function

' Excel's file dialogs give False, a path, or an array of paths.
Private Function Picked(ByVal paths As Variant) As Variant
    Dim path As Variant, reply As Variant
    If VarType(paths) = vbBoolean Then
        Picked = Array("cancelled")
        Exit Function
    End If
    If Not IsArray(paths) Then paths = Array(paths)
    reply = Array("done")
    For Each path In paths
        AddTo reply, Array(path)
    Next path
    Picked = reply
End Function
