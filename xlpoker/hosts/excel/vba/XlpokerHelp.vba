' Gives the Function Wizard the help for each function and argument, once in a session.
Option Explicit
Option Private Module

Private tried As Boolean
Private anyRefused As Boolean

Public Sub RegisterHelp()
    Dim wasUpdating As Boolean, hadEvents As Boolean
    If tried Then Exit Sub
    tried = True
    On Error Resume Next ' The functions work without help, so a failure here stays quiet.
    Application.EnableCancelKey = xlDisabled ' Esc must not leave the add-in on show.
    DescribeAll
    If anyRefused Then
        ' Excel can refuse to "edit a macro on a hidden workbook", so the add-in shows itself for a moment.
        wasUpdating = Application.ScreenUpdating
        hadEvents = Application.EnableEvents
        Application.ScreenUpdating = False
        Application.EnableEvents = False
        ThisWorkbook.IsAddin = False
        DescribeAll
        ThisWorkbook.IsAddin = True
        Application.EnableEvents = hadEvents
        Application.ScreenUpdating = wasUpdating
    End If
    ThisWorkbook.Saved = True
    Application.EnableCancelKey = xlInterrupt
End Sub

Public Sub Describe(ByVal functionName As String, ByVal group As String, ByVal summary As String, ByVal helps As Variant)
    On Error GoTo Refused ' Caught here, so that the functions after this one still get their help.
    Application.MacroOptions Macro:="'" & ThisWorkbook.Name & "'!" & functionName, _
        Description:=summary, Category:=group, ArgumentDescriptions:=helps
    Exit Sub
Refused:
    anyRefused = True
End Sub
