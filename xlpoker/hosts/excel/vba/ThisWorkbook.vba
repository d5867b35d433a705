Option Explicit

Private WithEvents Host As Application
Private leavingProtectedView As Workbook

Private Sub Workbook_Open()
    Dim book As Workbook
    Set Host = Application
    NoteForDoctor "Loaded", BuildId()
    NoteForDoctor "Problem", ""
    For Each book In Application.Workbooks
        RepairIfNeeded book
    Next book
    If Not Application.ActiveWorkbook Is Nothing Then RegisterHelp
End Sub

Private Sub Host_WorkbookOpen(ByVal Wb As Workbook)
    If Wb.IsAddin Then Exit Sub
    RepairIfNeeded Wb
    ' After Enable Editing, Excel can refuse changes until the workbook is on show, so it gets a second turn then.
    If Application.ProtectedViewWindows.Count > 0 Then Set leavingProtectedView = Wb
End Sub

Private Sub Host_WorkbookActivate(ByVal Wb As Workbook)
    If Wb Is leavingProtectedView Then
        Set leavingProtectedView = Nothing
        RepairIfNeeded Wb
    End If
    RegisterHelp ' Excel takes help for a function only while a workbook is on show, and none is as it starts.
End Sub
