' Windows' own message box and keyboard. VBA's MsgBox cuts its text short, and loses letters outside the ANSI code page.
Option Explicit
Option Private Module

Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, ByVal textPointer As LongPtr, ByVal titlePointer As LongPtr, ByVal style As Long) As Long
Private Declare PtrSafe Function GetAsyncKeyState Lib "user32" (ByVal keyCode As Long) As Integer
Private Declare PtrSafe Function GetForegroundWindow Lib "user32" () As LongPtr

' Esc in another program is not meant for Excel.
Public Function EscapeIsDown() As Boolean
    EscapeIsDown = GetAsyncKeyState(vbKeyEscape) < 0 And GetForegroundWindow() = Application.Hwnd
End Function

Public Function ShowMessage(ByVal message As String, ByVal title As String, ByVal style As Long) As Long
    ShowMessage = MessageBoxW(Application.Hwnd, StrPtr(message), StrPtr(title), style)
End Function
