' Keeps one Python process, and passes each call to it.
Option Explicit
Option Private Module

Private Const START_PYTHON As Long = 1
Private Const STOP_PYTHON As Long = -1
' After a failed start, cells fail at once for this long. Otherwise each would wait for a start of its own.
Private Const PAUSE_SECONDS As Long = 10

Private server As Object
Private startedCommand As String
Private startCount As Long
Private pausedUntil As Date
Private lastProblem As String

' For a cell. A formula changes nothing, so one that lost its Python can be put to the next.
Public Function CallPython(ByVal functionName As String, ByVal given As Variant) As Variant
    Dim request As Variant, answer As Variant, answered As Boolean
    request = RequestFor(functionName, given)
    If IsEmpty(request) Then ' Excel drops this answer, and calls again once it has calculated the arguments.
        CallPython = CVErr(xlErrNA)
        Exit Function
    End If
    If Not server Is Nothing Then answered = TryCall(SERVER_MODULE, SERVER_FUNCTION, request, answer)
    If Not answered Then
        If Connect() Then answered = TryCall(SERVER_MODULE, SERVER_FUNCTION, request, answer)
    End If
    If answered Then
        CallPython = WithLongTexts(WithErrorValues(answer))
    ElseIf functionName = "POKER_EXPLAIN" Then
        CallPython = PythonProblem()
    Else
        CallPython = CVErr(xlErrRef)
    End If
End Function

' For a command. It may write a file, so it is called once only. If this is False, PythonProblem says why.
Public Function AskPython(ByVal moduleName As String, ByVal functionName As String, ByVal given As Variant, ByRef answer As Variant) As Boolean
    pausedUntil = 0
    If Connect() Then AskPython = TryCall(moduleName, functionName, given, answer)
End Function

Public Function PythonProblem() As String
    PythonProblem = "Excel can't get an answer from xlpoker. Close Excel and install xlpoker again: " & _
        "run xlpoker-setup.exe, or ""xlpoker install"" if you installed it with Python. The cause: " & lastProblem
End Function

' xlwings is given no workbook: it would look in one for Python code to run.
Private Function TryCall(ByVal moduleName As String, ByVal functionName As String, ByRef request As Variant, ByRef answer As Variant) As Boolean
    On Error GoTo Failed
    answer = server.CallUDF(moduleName, functionName, (request))
    If Len(lastProblem) > 0 Then NoteProblem ""
    TryCall = True
    Exit Function
Failed:
    NoteProblem Err.Description
End Function

Private Function Connect() As Boolean
    If Not IsAlive() Then
        Set server = Nothing
        If Now < pausedUntil Then Exit Function
        NoteProblem StartPython()
        If server Is Nothing Then pausedUntil = DateAdd("s", PAUSE_SECONDS, Now)
    End If
    Connect = Not server Is Nothing
End Function

Private Function IsAlive() As Boolean
    If server Is Nothing Then Exit Function
    On Error Resume Next
    IsAlive = server.Contains("a", "a") ' Any method of xlwings' own would do.
End Function

' Gives what went wrong, or nothing.
Private Function StartPython() As String
    Dim outcome As Variant, previousFolder As String, folder As String, dll As String
    folder = PythonFolder()
#If Win64 Then
    dll = Dll64Path()
#Else
    dll = Dll32Path()
#End If

    On Error GoTo Failed
    previousFolder = CurDir$
    ' Excel's current folder can be a workbook's, and nothing in that may be loaded or run.
    If SetCurrentDirectoryW(StrPtr(folder)) = 0 Then
        StartPython = "Python's folder " & folder & " is gone."
    ElseIf LoadLibraryW(StrPtr(dll)) = 0 Then
        StartPython = dll & " can't be loaded."
    Else
        If Len(startedCommand) > 0 Then XLPyDLLActivateAuto outcome, startedCommand, STOP_PYTHON
        ' The DLL keeps one class id for each command, and a killed Python's can't be used again. So no two
        ' commands are alike. The time tells them apart when VBA has been reset, and has lost the count.
        startCount = startCount + 1
        startedCommand = PythonCommand() & " " & startCount & "-" & CLng(Timer)
        If XLPyDLLActivateAuto(outcome, startedCommand, START_PYTHON) = 0 Then
            Set server = outcome
        Else
            StartPython = Split(CStr(outcome), vbLf & "Command:")(0)
        End If
    End If
Finish:
    On Error GoTo 0
    If Len(previousFolder) > 0 Then SetCurrentDirectoryW StrPtr(previousFolder)
    Exit Function
Failed:
    StartPython = Err.Description
    Resume Finish
End Function

Private Sub NoteProblem(ByVal problem As String)
    lastProblem = problem
    NoteForDoctor "Problem", problem
End Sub

' A cell has no room for a reason, so `xlpoker doctor` reads it from the registry.
Public Sub NoteForDoctor(ByVal noteName As String, ByVal note As String)
    On Error Resume Next
    SaveSetting "xlpoker", "Excel", noteName, note
End Sub
